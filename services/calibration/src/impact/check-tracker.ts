import {
  type Catalogue,
  type CatalogueEvent,
  CheckValidity,
  gatedVersions,
  isReleased,
  isSuperseded,
  type Resolved,
} from "@skillplane/catalogue";
import {
  CURRENT,
  exactReference,
  type ImpactCheck,
  type ImpactEvent,
  type Recorded,
  type ScenarioEvent,
} from "@skillplane/contracts";
import { Debounce } from "./debounce.ts";
import { OpenImports } from "./open-imports.ts";

/** The causes whose versions may come in several requests, all but the last with `moreToCome`. */
const BULK_CAUSES = new Set(["import", "sync", "calibration"]);
const IMPORT_EVENTS = new Set([
  "SkillRegistered",
  "SkillTeamAssigned",
  "SkillDetailsChanged",
  "SkillApprovalRequested",
  "SkillLabelled",
]);

export interface VersionToCheck {
  name: string;
  number: number;
  /** The number of the version that was `current` before it, unless the skill had none. */
  from?: number;
}

export interface CheckPlan {
  /** Versions that no gate stopped. They are compared with what they replaced. */
  released: VersionToCheck[];
  /** Versions at the gate, each skill's oldest first. They are compared with `current`. */
  gated: VersionToCheck[];
}

export interface RecordedCheck extends ImpactCheck {
  scenarioEvent: string | null;
  /** The blob of what it found. */
  details: string;
}

export interface Verdict {
  check: RecordedCheck;
  passed: boolean;
  changesAnyResult: boolean;
}

/** Which of a tenant's versions have been checked, and which still need a check. */
export class CheckTracker {
  readonly byId = new Map<string, RecordedCheck>();
  readonly #debounce = new Debounce();
  readonly #imports = new OpenImports();
  readonly #catalogue: Catalogue;
  readonly #validity: CheckValidity;
  readonly #scorer: string;
  readonly #unchecked = new Map<string, VersionToCheck>();
  readonly #verdicts = new Map<string, Verdict>();

  constructor(catalogue: Catalogue, scorer: string) {
    this.#catalogue = catalogue;
    this.#validity = new CheckValidity(scorer);
    this.#scorer = scorer;
  }

  /** Call it with each event before the catalogue applies that event. */
  notice(event: CatalogueEvent | Recorded<ScenarioEvent>): void {
    this.#validity.observe(event);
    this.#delayCheck(event);
    if (event.type !== "SkillVersioned" || event.data.gated) return;
    const { name, number } = event.data;
    const current = this.#catalogue.skills.get(name)?.labels.get(CURRENT);
    this.#unchecked.set(name, { name, from: current, ...this.#unchecked.get(name), number });
  }

  record({ data, time }: Recorded<ImpactEvent>): void {
    const { id, catalogueEvent, scenarioEvent, scorer, details, versions } = data;
    // A large check comes as several events.
    const basis = { id, catalogueEvent, scenarioEvent, scorer };
    const empty = { ...basis, checkedAt: time, passed: 0, failed: 0, details };
    const check = this.byId.get(id) ?? empty;
    this.byId.set(id, check);

    for (const { name, number, passed, regressions, fixes, alsoFires = 0 } of versions) {
      check[passed ? "passed" : "failed"]++;
      const ref = exactReference(name, number);
      const verdict = { check, passed, changesAnyResult: regressions + fixes + alsoFires > 0 };
      // A slow worker's check must not displace one that is still valid.
      if (this.#isValid(verdict) || !this.#isValid(this.#verdicts.get(ref))) {
        this.#verdicts.set(ref, verdict);
      }
      const pending = this.#unchecked.get(name);
      if (pending?.number === number) this.#unchecked.delete(name);
      else if (pending && pending.number > number && !this.#isGated(name, number))
        pending.from = number;
    }
    this.#debounce.restart(Date.now());
  }

  /** A verdict by another scorer is shown for a released version. A gated one is checked again. */
  verdictOf(name: string, number: number): Verdict | undefined {
    const verdict = this.#verdicts.get(exactReference(name, number));
    if (verdict === undefined || verdict.check.scorer === this.#scorer) return verdict;
    const waits = this.#gated().some(
      (toCheck) => toCheck.name === name && toCheck.number === number,
    );
    return waits ? undefined : verdict;
  }

  /** The gated versions that may yet be released, each with its verdict if it has one. */
  waiting(): (Resolved & { passed: boolean | undefined })[] {
    return gatedVersions(this.#catalogue).flatMap(({ skill, version }) => {
      const verdict = this.#verdicts.get(exactReference(skill.name, version.number));
      // One that failed is given up once a newer one is released.
      if (verdict?.passed === false && isSuperseded(skill, version)) return [];
      const passed = verdict?.check.scorer === this.#scorer ? verdict.passed : undefined;
      return { skill, version, passed };
    });
  }

  isPending(name: string, number: number): boolean {
    return this.#unchecked.get(name)?.number === number;
  }

  /** The plan, once the changes that it covers have paused. */
  due(): CheckPlan | undefined {
    const now = Date.now();
    for (const actor of this.#imports.silent(now)) {
      this.#imports.close(actor);
      this.#debounce.extend(now, 0);
    }
    if (!this.#debounce.isOver(now)) return undefined;
    const plan = this.plan();
    if (!plan) this.#debounce.close();
    return plan;
  }

  /** What to check next, or undefined if nothing needs it. No check causes another by itself. */
  plan(): CheckPlan | undefined {
    const released = this.#released().filter((toCheck) => !this.#isInOpenImport(toCheck));
    const gated = this.#gated().filter((toCheck) => !this.#isInOpenImport(toCheck));
    const needsCheck = released.length > 0 || gated.some((toCheck) => this.#isOutdated(toCheck));
    return needsCheck ? { released, gated } : undefined;
  }

  /** An unfinished import's events do not delay the check, or other changes would wait for it. */
  #delayCheck(event: CatalogueEvent | Recorded<ScenarioEvent>): void {
    const now = Date.now();
    const { actor } = event.metadata;
    if (event.type === "SkillVersioned") {
      const { name, number, cause, moreToCome } = event.data;
      const isLastBatch = !moreToCome && BULK_CAUSES.has(cause);
      if (moreToCome) this.#imports.add(actor, exactReference(name, number), now);
      else this.#debounce.extend(now, 1 + (isLastBatch ? this.#imports.close(actor) : 0));
    } else if (!this.#imports.isOpenFor(actor) || !IMPORT_EVENTS.has(event.type)) {
      this.#debounce.extend(now, 0);
    }
  }

  #isInOpenImport({ name, number }: VersionToCheck): boolean {
    return this.#imports.holds(exactReference(name, number));
  }

  /** Whether to check it again. A failed version is not rechecked while any import is open. */
  #isOutdated({ name, number }: VersionToCheck): boolean {
    const verdict = this.#verdicts.get(exactReference(name, number));
    if (verdict?.passed === false && this.#imports.any) return false;
    return !this.#isValid(verdict);
  }

  /** A purged version has no files to check, nor to compare with. */
  #released(): VersionToCheck[] {
    return [...this.#unchecked.values()].flatMap(({ name, number, from }) => {
      const skill = this.#catalogue.skills.get(name);
      if (!skill || skill.archived || skill.versions[number - 1]?.purged) return [];
      const earlier = skill.versions.slice(0, from ?? 0).findLast(isReleased);
      return { name, number, from: earlier?.number };
    });
  }

  #gated(): VersionToCheck[] {
    return this.waiting().map(({ skill, version }) => ({
      name: skill.name,
      number: version.number,
    }));
  }

  #isGated(name: string, number: number): boolean {
    return this.#catalogue.skills.get(name)?.versions[number - 1]?.gated ?? false;
  }

  #isValid(verdict: Verdict | undefined): boolean {
    return verdict !== undefined && this.#validity.isValid(verdict.check, verdict);
  }
}
