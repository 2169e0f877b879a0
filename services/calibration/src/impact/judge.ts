import type { CaseChange, CaseResult, Impact, Scenario } from "@skillplane/contracts";
import {
  canFailCheck,
  impactBetween,
  type LoadedSkill,
  type PlanSource,
  runScenarios,
  runUnderFormerNames,
  scenariosForChange,
} from "@skillplane/selector";

/** A catalogue whose skills can be swapped in place. */
export interface MutableCatalogue {
  get(name: string): LoadedSkill | undefined;
  replace(name: string, skill: LoadedSkill | undefined): void;
  source(): PlanSource;
}

export interface Judged extends Impact {
  passed: boolean;
}

/**
 * Judges versions of different skills that arrive together. Those that pass do so as a set, and are
 * left in the catalogue. When all pass, or there is only one, the scenarios run just twice.
 * `existing` are the catalogue's scenarios, and `proposed` those that the versions bring.
 * A version of a renamed skill takes the place of the skill that `formerNames` gives for its name.
 */
export function judge(
  catalogue: MutableCatalogue,
  versions: readonly LoadedSkill[],
  existing: readonly Scenario[],
  proposed: readonly Scenario[] = [],
  formerNames: ReadonlyMap<string, string> = new Map(),
): Judged[] {
  const scenarios = scenariosForChange(existing, proposed);
  const established = new Set(existing);
  const arriving = new Map(versions.map((skill) => [skill.name, skill]));
  const touched = [...arriving.keys(), ...formerNames.values()];
  const replaced = new Map(touched.map((name) => [name, catalogue.get(name)]));
  const harm = new Map<LoadedSkill, CaseChange[]>();

  function put(group: readonly LoadedSkill[]): void {
    for (const skill of group) {
      const former = formerNames.get(skill.name);
      if (former !== undefined) catalogue.replace(former, undefined);
      catalogue.replace(skill.name, skill);
    }
  }

  function withdraw(group: readonly LoadedSkill[]): void {
    const names = group.flatMap(({ name }) => [name, formerNames.get(name) ?? name]);
    for (const name of names) catalogue.replace(name, replaced.get(name));
  }

  /** A version's new scenarios apply only while it is in place, so they cannot fail the others. */
  function applies(scenario: Scenario): boolean {
    const installed = catalogue.get(scenario.skill);
    // Skip a renamed skill's old scenarios while its new name is installed, which has copies of them.
    if (installed === undefined && replaced.get(scenario.skill) !== undefined) return false;
    return established.has(scenario) || installed === arriving.get(scenario.skill);
  }

  function rerun(results: readonly CaseResult[]): Impact {
    const cases = results.map(({ scenario }) => scenario).filter(applies);
    return impactBetween(results, runScenarios(catalogue.source(), cases));
  }

  /** Finds a group's harmful versions by halving it. Only the scenarios that broke are rerun. */
  function bisect(group: readonly LoadedSkill[], watched: readonly CaseResult[]): void {
    put(group);
    const { regressions } = rerun(watched);
    if (!regressions.some(holdsRelease)) return;
    withdraw(group);
    const [first] = group;
    if (first && group.length === 1) {
      harm.set(first, regressions);
      return;
    }
    const middle = Math.ceil(group.length / 2);
    bisect(group.slice(0, middle), watched);
    bisect(group.slice(middle), watched);
  }

  const successors = new Map(Array.from(formerNames, ([name, former]) => [former, name]));
  const before = runUnderFormerNames(catalogue.source(), scenarios, successors);
  put(versions);
  const together = rerun(before);

  let admitted = versions;
  for (let { regressions } = together; regressions.some(holdsRelease); ) {
    withdraw(admitted);
    const watched = regressions.map((change) => change.before);
    bisect(winnersLast(admitted, regressions), watched);
    admitted = admitted.filter((skill) => !harm.has(skill));
    regressions = admitted.length > 0 ? rerun(before).regressions : [];
  }

  const shares = attribute(together, versions);
  return versions.map((skill) => {
    const { regressions = [], fixes = [], alsoFires = [] } = shares.get(skill.name) ?? {};
    const caused = harm.get(skill) ?? regressions.filter((change) => !holdsRelease(change));
    return { passed: !harm.has(skill), regressions: caused, fixes, alsoFires };
  });
}

function holdsRelease({ after }: CaseChange): boolean {
  return canFailCheck(after.scenario);
}

/** Of two versions that do harm only together, the one that takes the messages is held. */
function winnersLast(versions: readonly LoadedSkill[], regressions: CaseChange[]): LoadedSkill[] {
  const winners = new Set(regressions.flatMap(({ after }) => rivalsIn(after)));
  return versions.toSorted((a, b) => Number(winners.has(a.name)) - Number(winners.has(b.name)));
}

/** Credits each change to the new version of the scenario's skill, or else to that of its rival. */
function attribute(changes: Impact, versions: readonly LoadedSkill[]): Map<string, Impact> {
  if (versions.length === 1) return new Map(versions.map(({ name }) => [name, changes]));
  const shares = new Map<string, Impact>(
    versions.map(({ name }) => [name, { regressions: [], fixes: [], alsoFires: [] }]),
  );
  for (const kind of ["regressions", "fixes"] as const) {
    for (const change of changes[kind]) {
      const { before, after } = change;
      const involved = [after.scenario.skill, ...rivalsIn(after), ...rivalsIn(before)];
      const [share] = involved.flatMap((name) => shares.get(name) ?? []);
      share?.[kind].push(change);
    }
  }
  for (const firing of changes.alsoFires) {
    const own = shares.get(firing.skill);
    if (own) {
      own.alsoFires.push(firing);
      continue;
    }
    // An unchanged skill starts to fire where a new version has weakened the right one.
    for (const skill of new Set(firing.results.map(({ scenario }) => scenario.skill))) {
      const results = firing.results.filter(({ scenario }) => scenario.skill === skill);
      shares.get(skill)?.alsoFires.push({ ...firing, results });
    }
  }
  return shares;
}

/** Both count, since a rival can rank first without being loaded. */
function rivalsIn(result: CaseResult): string[] {
  return [result, result.withoutExample]
    .flatMap((run) => [run?.leader?.name, run?.wonInstead])
    .filter((name) => name !== undefined);
}
