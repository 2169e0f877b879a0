import ignore, { type Ignore } from "ignore";
import { SKILL_MD } from "../files/skill-file.ts";
import type { FoundSkill } from "./found-skill.ts";

/** Leaves out the skill at the top of a collection, and none of the skills below it. */
const TOP_SKILL = `/${SKILL_MD}`;

/** Globs that leave skills out of a tree. They read as the lines of a `.gitignore` at its root. */
export class Exclusions {
  readonly #all: Ignore;
  readonly #excludesTop: boolean;
  readonly #unmatched: Map<string, Ignore>;

  constructor(globs: readonly string[] = []) {
    this.#all = matcherOf(globs);
    this.#excludesTop = globs.includes(TOP_SKILL);
    const positive = globs.filter((glob) => !glob.startsWith("!"));
    this.#unmatched = new Map(positive.map((glob) => [glob, matcherOf([glob])]));
  }

  /** The globs that have matched no skill so far. */
  get unmatched(): string[] {
    return [...this.#unmatched.keys()];
  }

  async *filter(found: AsyncIterable<FoundSkill>): AsyncIterable<FoundSkill> {
    for await (const skill of found) if (!this.#excludes(skill)) yield skill;
  }

  #excludes({ path, folder }: FoundSkill): boolean {
    if (!path && this.#excludesTop) {
      this.#unmatched.delete(TOP_SKILL);
      return true;
    }
    // A skill that is the whole tree has no path within it.
    const place = path || folder;
    if (!place) return false;
    // The file is matched, so that both `pdf` and `pdf/**` leave out the skill in `pdf`.
    const file = `${place}/${SKILL_MD}`;
    for (const [glob, matcher] of this.#unmatched) {
      if (matcher.ignores(file)) this.#unmatched.delete(glob);
    }
    return this.#all.ignores(file);
  }
}

/** The glob that matches this folder of a tree, and no other. */
export function globOf(path: string): string {
  if (path === "") return TOP_SKILL;
  const escaped = path.replace(/[\\*?[\]]|^[!#]| $/g, "\\$&");
  // Without a slash it would match at any depth.
  return path.includes("/") ? escaped : `/${escaped}`;
}

function matcherOf(globs: readonly string[]): Ignore {
  const lines = globs.map((glob) => glob.replace(/^(!?)\.\//, "$1/"));
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
}
