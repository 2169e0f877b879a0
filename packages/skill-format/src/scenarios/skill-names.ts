import { deriveName } from "@skillplane/contracts";

export interface KnownSkill {
  name: string;
  /** The name that its files give it, if that is another. */
  writtenName?: string | undefined;
  plugin?: string | undefined;
}

/** Tests call a skill as their agent does, such as `toolkit:pdf`, or by its path. */
export function splitName(spelling: string): { qualifier: string; bare: string } {
  const parts = spelling.split(/[:/]/).filter(Boolean);
  return { qualifier: deriveName(parts.at(-2) ?? ""), bare: deriveName(parts.at(-1) ?? "") };
}

/** Finds the skills of a catalogue by the names that scenario files give them. */
export class SkillNames {
  readonly #names: ReadonlySet<string>;
  readonly #byWrittenName = new Map<string, KnownSkill[]>();

  constructor(skills: readonly KnownSkill[]) {
    this.#names = new Set(skills.map(({ name }) => name));
    for (const skill of skills) {
      const written = skill.writtenName ?? skill.name;
      this.#byWrittenName.set(written, [...(this.#byWrittenName.get(written) ?? []), skill]);
    }
  }

  get onlyOne(): string | undefined {
    const [name] = this.#names.size === 1 ? this.#names : [];
    return name;
  }

  has(name: string): boolean {
    return this.#names.has(name);
  }

  /** Of several skills with one written name, it gives that of the `plugin` that the file is in. */
  find(spelling: string, plugin?: string): string | undefined {
    const { qualifier, bare } = splitName(spelling);
    const namesakes = this.#byWrittenName.get(bare) ?? [];
    const wanted = qualifier || plugin;
    const inPlugin = namesakes.find((skill) => wanted !== undefined && skill.plugin === wanted);
    if (inPlugin) return inPlugin.name;
    const name = deriveName(spelling);
    if (this.#names.has(name)) return name;
    return namesakes.length === 1 ? namesakes[0]?.name : undefined;
  }
}
