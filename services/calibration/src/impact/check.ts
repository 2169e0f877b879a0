import {
  approvalsMissing,
  movesCurrent,
  predecessorsOf,
  type Resolved,
} from "@skillplane/catalogue";
import { exactReference, type VersionImpact } from "@skillplane/contracts";
import { versionOf } from "../lookup.ts";
import type { WorkingCopy } from "../worker/working-copy.ts";
import type { CheckPlan, VersionToCheck } from "./check-tracker.ts";
import { judge } from "./judge.ts";

export interface CheckFindings {
  catalogueEvent: string | null;
  scenarioEvent: string | null;
  scorer: string;
  versions: VersionImpact[];
}

export async function checkVersions(copy: WorkingCopy, plan: CheckPlan): Promise<CheckFindings> {
  await encode(copy, plan);
  const versions = [
    ...(await checkReleased(copy, plan.released)),
    ...(await checkGated(copy, plan.gated)),
  ];
  const { catalogueEvent, scorer } = copy;
  return { catalogueEvent, scenarioEvent: copy.scenarios.lastEvent, scorer, versions };
}

async function encode(copy: WorkingCopy, { released, gated }: CheckPlan): Promise<void> {
  const involved = resolve(copy, [...released, ...replacedBy(released), ...gated]);
  const allScenarios = await copy.scenarios.ofActive(copy.catalogue);
  // Also encoded, since a version's copy of a scenario may spell its message differently.
  const scenarios = await copy.scenarios.ofVersions(involved);
  if (![...allScenarios, ...scenarios].some(({ kind }) => kind === "selection")) return;
  await copy.encode({ allScenarios, scenarios, versions: await copy.loadAll(involved) });
}

function replacedBy(toCheck: VersionToCheck[]): VersionToCheck[] {
  return toCheck.flatMap(({ name, from }) => (from ? { name, number: from } : []));
}

async function checkReleased(
  copy: WorkingCopy,
  toCheck: VersionToCheck[],
): Promise<VersionImpact[]> {
  const earlier = await copy.loadAll(resolve(copy, replacedBy(toCheck)));
  const replaced = new Map(earlier.map((skill) => [skill.name, skill]));
  for (const { name } of toCheck) copy.replace(name, replaced.get(name));

  const impacts = await judgeTogether(copy, resolve(copy, toCheck));
  copy.restore();
  return impacts;
}

/** Judges each skill's oldest version first, then its next, on top of those that passed. */
async function checkGated(copy: WorkingCopy, toCheck: VersionToCheck[]): Promise<VersionImpact[]> {
  const rounds: Resolved[][] = [];
  const counts = new Map<string, number>();
  for (const resolved of resolve(copy, toCheck)) {
    const round = counts.get(resolved.skill.name) ?? 0;
    counts.set(resolved.skill.name, round + 1);
    rounds[round] ??= [];
    rounds[round].push(resolved);
  }

  const impacts: VersionImpact[][] = [];
  for (const round of rounds) {
    const serving = round.filter((resolved) => wouldServe(copy, resolved));
    const aside = round.filter((resolved) => !wouldServe(copy, resolved));
    // What will not become `current` now must not help another version to pass.
    const touched = [
      ...aside.map(({ skill }) => skill.name),
      ...formerNamesOf(copy, aside).values(),
    ];
    const before = touched.map((name) => [name, copy.get(name)] as const);
    impacts.push(await judgeTogether(copy, aside));
    for (const [name, installed] of before) copy.replace(name, installed);
    impacts.push(await judgeTogether(copy, serving));
  }
  return impacts.flat();
}

function wouldServe(copy: WorkingCopy, { skill, version }: Resolved): boolean {
  if (approvalsMissing(version) > 0) return false;
  const installed = copy.get(skill.name);
  return movesCurrent(skill, version, installed && versionOf(copy, installed.ref).version);
}

/** Uses the scenarios of the working copy's versions, and not of others waiting at the gate. */
async function judgeTogether(copy: WorkingCopy, versions: Resolved[]): Promise<VersionImpact[]> {
  if (versions.length === 0) return [];
  const installed = Array.from(copy.skills(), ({ ref }) => versionOf(copy, ref));
  const existing = await copy.scenarios.ofVersions(installed);
  const proposed = await copy.scenarios.ofVersions(versions);

  const loaded = await copy.loadAll(versions);
  const verdicts = judge(copy, loaded, existing, proposed, formerNamesOf(copy, versions));
  return verdicts.map((verdict, index) => {
    const { skill, version } = versions[index] as Resolved;
    return { name: skill.name, number: version.number, ...verdict };
  });
}

/** For each renamed skill that is not in service yet, the name under which it still is. */
function formerNamesOf(copy: WorkingCopy, versions: Resolved[]): Map<string, string> {
  const formerNames = new Map<string, string>();
  for (const { skill } of versions) {
    const serving = predecessorsOf(copy.catalogue.skills, skill).find(({ name }) => copy.get(name));
    if (serving && !copy.get(skill.name)) formerNames.set(skill.name, serving.name);
  }
  return formerNames;
}

function resolve(copy: WorkingCopy, toCheck: VersionToCheck[]): Resolved[] {
  return toCheck.map(({ name, number }) => versionOf(copy, exactReference(name, number)));
}
