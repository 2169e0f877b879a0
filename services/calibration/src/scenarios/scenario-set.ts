import {
  type Catalogue,
  type CatalogueEvent,
  headVersion,
  type Resolved,
  type Skill,
  type SkillLookup,
  sourceOfEvals,
  type Version,
} from "@skillplane/catalogue";
import {
  isFromReport,
  isScenarioEvent,
  type Recorded,
  type Scenario,
  type ScenarioEvent,
} from "@skillplane/contracts";
import { type Blobs, batches } from "@skillplane/event-store";
import { scenariosForChange } from "@skillplane/selector";
import { isScenarioFile, readPackageScenarios, scenarioOf } from "@skillplane/skill-format";
import { ScenarioEdits } from "./scenario-edits.ts";

const READ_BATCH = 200;

export interface SkillScenarios {
  scenarios: Scenario[];
  problems: string[];
}

/** The messages of scenarios from reports, by id, less those that were erased. */
export type ReadMessages = (ids: string[]) => Promise<Map<string, string>>;

const NONE: SkillScenarios = { scenarios: [], problems: [] };

type Parse = (
  ...args: Parameters<typeof readPackageScenarios>
) => SkillScenarios | Promise<SkillScenarios>;

/**
 * One tenant's scenarios. Those of `evals/` folders are read from the versions' own files, so
 * they are there in the same instant as the version that an impact check judges.
 */
export class ScenarioSet {
  readonly #tenant: string;
  readonly #skills: SkillLookup;
  readonly #blobs: Pick<Blobs, "withBytes">;
  readonly #parse: Parse;
  readonly #edits = new ScenarioEdits();
  readonly #packaged = new WeakMap<Version, SkillScenarios>();
  readonly #readMessages: ReadMessages;
  /** Each scenario from a report as the log has it, and with its message. Null if that is erased. */
  readonly #revealed = new WeakMap<Scenario, Scenario | null>();
  #lastEvent: string | null = null;

  constructor(
    tenant: string,
    skills: SkillLookup,
    blobs: Pick<Blobs, "withBytes">,
    readMessages: ReadMessages,
    parse: Parse = readPackageScenarios,
  ) {
    this.#parse = parse;
    this.#tenant = tenant;
    this.#skills = skills;
    this.#blobs = blobs;
    this.#readMessages = readMessages;
  }

  get lastEvent(): string | null {
    return this.#lastEvent;
  }

  /** It takes the catalogue's events too, in the order of the log, to follow renames. */
  apply(event: CatalogueEvent | Recorded<ScenarioEvent>): void {
    if (isScenarioEvent(event)) {
      this.#edits.apply(event);
      this.#lastEvent = event.id;
    } else if (event.type !== "AgentVersioned") {
      this.#edits.observe(event);
    }
  }

  /** A quick test that reads no file. False means that the tenant has no scenario at all. */
  mayHaveAny({ skills }: Catalogue): boolean {
    return (
      !this.#edits.isEmpty || [...skills.values()].some(({ versions }) => versions.some(hasEvals))
    );
  }

  idsFromReports(): string[] {
    return this.#edits
      .all()
      .filter(isFromReport)
      .map(({ id }) => id);
  }

  async packaged(skill: Skill): Promise<SkillScenarios> {
    const [packaged = NONE] = await this.#read([inService(skill)]);
    return packaged;
  }

  /** The scenarios of the skills' versions in service, ignoring any that wait at the gate. */
  of(skills: readonly Skill[]): Promise<Scenario[]> {
    return this.ofVersions(skills.map(inService));
  }

  /** As `of`, but as the log has them: those from reports are without their messages. */
  async recorded(skill: Skill): Promise<Scenario[]> {
    return this.#edits.applyTo(skill.name, (await this.packaged(skill)).scenarios);
  }

  /** The scenarios that each skill has while this is its `current` version. */
  async ofVersions(versions: readonly Resolved[]): Promise<Scenario[]> {
    const packaged = await this.#read(versions);
    const scenarios = versions.flatMap(({ skill }, index) =>
      this.#edits.applyTo(skill.name, packaged[index]?.scenarios ?? []),
    );
    return this.#reveal(scenarios);
  }

  /** The scenarios that a skill would have if its files held these. */
  withPackaged(name: string, packaged: readonly Scenario[]): Promise<Scenario[]> {
    return this.#reveal(this.#edits.applyTo(name, packaged));
  }

  /** Those of all active skills, with any that the versions being tried would add. */
  async ofActive({ skills }: Catalogue, tried: readonly Resolved[] = []): Promise<Scenario[]> {
    const existing = await this.of([...skills.values()].filter(({ archived }) => !archived));
    return scenariosForChange(existing, await this.ofVersions(tried));
  }

  async #reveal(scenarios: Scenario[]): Promise<Scenario[]> {
    const unread = scenarios.filter(isFromReport).filter((one) => !this.#revealed.has(one));
    if (unread.length > 0) {
      const messages = await this.#readMessages(unread.map(({ id }) => id));
      for (const one of unread) {
        const message = messages.get(one.id);
        this.#revealed.set(one, message === undefined ? null : { ...one, message });
      }
    }
    return scenarios.flatMap((one) => (isFromReport(one) ? (this.#revealed.get(one) ?? []) : one));
  }

  async #read(versions: readonly Resolved[]): Promise<SkillScenarios[]> {
    const sources = versions.map((resolved) =>
      sourceOfEvals(this.#skills, resolved, isScenarioFile),
    );
    const unread = sources.flatMap((source) =>
      source && !this.#packaged.has(source.version) ? source : [],
    );
    for (const batch of batches(unread, { maxItems: READ_BATCH })) {
      const entries = batch.flatMap(({ version }, index) =>
        version.files.filter(isScenarioFile).map((file) => ({ ...file, index })),
      );
      const files = await this.#blobs.withBytes(this.#tenant, entries);
      for (const [index, { skill, version }] of batch.entries()) {
        const own = files.filter((file) => file.index === index);
        this.#packaged.set(version, await this.#parse(own, skill.name, version.naming));
      }
    }
    return versions.map(({ skill: { name } }, index) => {
      const source = sources[index];
      const packaged = (source && this.#packaged.get(source.version)) ?? NONE;
      if (source?.skill.name === name) return packaged;
      return { ...packaged, scenarios: packaged.scenarios.map((one) => scenarioOf(name, one)) };
    });
  }
}

function inService(skill: Skill): Resolved {
  return { skill, version: headVersion(skill) };
}

function hasEvals({ files, purged }: Version): boolean {
  return !purged && files.some(isScenarioFile);
}
