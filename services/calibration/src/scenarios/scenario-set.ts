import type { Catalogue, Skill } from "@skillplane/catalogue";
import type { FileEntry, Recorded, Scenario, ScenarioEvent } from "@skillplane/contracts";
import { type Blobs, batches } from "@skillplane/event-store";
import { isScenarioFile, readPackageScenarios } from "@skillplane/skill-format";

export const SCENARIOS_CATEGORY = "scenarios";
const READ_BATCH = 200;

/** What operators made of a skill's scenarios, by id. Null stands for a removed one. */
export type Edits = Map<string, Scenario | null>;

export interface SkillScenarios {
  scenarios: Scenario[];
  problems: string[];
}

export function applyEdit(edits: Edits, event: ScenarioEvent): Edits {
  if (event.type === "ScenarioRemoved") return edits.set(event.data.id, null);
  for (const scenario of event.data.scenarios) edits.set(scenario.id, scenario);
  return edits;
}

export function withEdits(packaged: readonly Scenario[], edits: Edits = new Map()): Scenario[] {
  const byId = new Map([...packaged.map((scenario) => [scenario.id, scenario] as const), ...edits]);
  return [...byId.values()].filter((scenario) => scenario !== null);
}

/**
 * One tenant's scenarios. Those of `evals/` folders are read from the versions' own files, so
 * they are there in the same instant as the version that an impact check judges.
 */
export class ScenarioSet {
  readonly #tenant: string;
  readonly #blobs: Pick<Blobs, "withBytes">;
  readonly #edits = new Map<string, Edits>();
  readonly #packaged = new WeakMap<Skill, SkillScenarios>();
  #lastEvent: string | null = null;

  constructor(tenant: string, blobs: Pick<Blobs, "withBytes">) {
    this.#tenant = tenant;
    this.#blobs = blobs;
  }

  get lastEvent(): string | null {
    return this.#lastEvent;
  }

  apply(event: Recorded<ScenarioEvent>): void {
    const { skill } = event.data;
    this.#edits.set(skill, applyEdit(this.#edits.get(skill) ?? new Map(), event));
    this.#lastEvent = event.id;
  }

  /** Reads no file. */
  mayHaveAny({ skills }: Catalogue): boolean {
    return (
      this.#edits.size > 0 || [...skills.values()].some((skill) => evalFiles(skill).length > 0)
    );
  }

  async packaged(skill: Skill): Promise<SkillScenarios> {
    await this.#read([skill]);
    return this.#packaged.get(skill) ?? { scenarios: [], problems: [] };
  }

  async of(skills: readonly Skill[]): Promise<Scenario[]> {
    await this.#read(skills);
    return skills.flatMap((skill) =>
      withEdits(this.#packaged.get(skill)?.scenarios ?? [], this.#edits.get(skill.name)),
    );
  }

  ofActive({ skills }: Catalogue): Promise<Scenario[]> {
    return this.of([...skills.values()].filter(({ archived }) => !archived));
  }

  async #read(skills: readonly Skill[]): Promise<void> {
    const unread = skills.filter((skill) => !this.#packaged.has(skill));
    for (const batch of batches(unread, { maxItems: READ_BATCH })) {
      const entries = batch.flatMap((skill) =>
        evalFiles(skill).map((file) => ({ ...file, skill: skill.name })),
      );
      const files = entries.length > 0 ? await this.#blobs.withBytes(this.#tenant, entries) : [];
      for (const skill of batch) {
        const own = files.filter((file) => file.skill === skill.name);
        this.#packaged.set(skill, readPackageScenarios(own, skill.name));
      }
    }
  }
}

/** From the newest version that has any, so an update that comes without tests keeps them. */
function evalFiles({ versions }: Skill): FileEntry[] {
  const isEval = ({ path }: FileEntry): boolean => isScenarioFile(path);
  const version = versions.findLast(({ files, leftBehind }) => !leftBehind && files.some(isEval));
  return version?.files.filter(isEval) ?? [];
}
