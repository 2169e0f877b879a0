import { movesCurrent, type Resolved } from "@skillplane/catalogue";
import { exactReference, type VersionImpact } from "@skillplane/contracts";
import type { Bench } from "../lab/bench.ts";
import { versionOf } from "../lookup.ts";
import { judge } from "./judge.ts";
import type { CheckPlan, Step } from "./ledger.ts";

export interface Findings {
  catalogueEvent: string | null;
  scenarioEvent: string | null;
  scorer: string;
  versions: VersionImpact[];
}

export async function checkVersions(bench: Bench, plan: CheckPlan): Promise<Findings> {
  await encode(bench, plan);
  const versions = [
    ...(await checkReleased(bench, plan.released)),
    ...(await checkGated(bench, plan.gated)),
  ];
  const { catalogueEvent, scorer } = bench;
  return { catalogueEvent, scenarioEvent: bench.scenarios.lastEvent, scorer, versions };
}

async function encode(bench: Bench, { released, gated }: CheckPlan): Promise<void> {
  const tried = resolve(bench, [...released, ...replacedBy(released), ...gated]);
  const allScenarios = await bench.scenarios.ofActive(bench.catalogue);
  // These may spell a message otherwise than the scenario of the same id does.
  const scenarios = await bench.scenarios.ofVersions(tried);
  if (![...allScenarios, ...scenarios].some(({ kind }) => kind === "selection")) return;
  await bench.encode({ allScenarios, scenarios, versions: await bench.loadAll(tried) });
}

function replacedBy(steps: Step[]): Step[] {
  return steps.flatMap(({ name, from }) => (from ? { name, number: from } : []));
}

async function checkReleased(bench: Bench, steps: Step[]): Promise<VersionImpact[]> {
  const earlier = await bench.loadAll(resolve(bench, replacedBy(steps)));
  const replaced = new Map(earlier.map((skill) => [skill.name, skill]));
  for (const { name } of steps) bench.replace(name, replaced.get(name));

  const impacts = await judgeTogether(bench, resolve(bench, steps));
  bench.restore();
  return impacts;
}

/** In rounds of one version for each skill, so that each is judged on top of what passed. */
async function checkGated(bench: Bench, steps: Step[]): Promise<VersionImpact[]> {
  const rounds: Resolved[][] = [];
  const counts = new Map<string, number>();
  for (const resolved of resolve(bench, steps)) {
    const round = counts.get(resolved.skill.name) ?? 0;
    counts.set(resolved.skill.name, round + 1);
    rounds[round] ??= [];
    rounds[round].push(resolved);
  }

  const impacts: VersionImpact[][] = [];
  for (const round of rounds) {
    const serving = round.filter((resolved) => wouldServe(bench, resolved));
    const aside = round.filter((resolved) => !wouldServe(bench, resolved));
    // What will not become `current` must not help another version to pass.
    const before = aside.map(({ skill: { name } }) => [name, bench.get(name)] as const);
    impacts.push(await judgeTogether(bench, aside));
    for (const [name, staged] of before) bench.replace(name, staged);
    impacts.push(await judgeTogether(bench, serving));
  }
  return impacts.flat();
}

function wouldServe(bench: Bench, { skill, version }: Resolved): boolean {
  const staged = bench.get(skill.name);
  return movesCurrent(skill, version, staged && versionOf(bench, staged.ref).version);
}

/** The scenarios that count are those of the versions on the bench, and not of any that wait. */
async function judgeTogether(bench: Bench, versions: Resolved[]): Promise<VersionImpact[]> {
  if (versions.length === 0) return [];
  const staged = Array.from(bench.skills(), ({ ref }) => versionOf(bench, ref));
  const standing = await bench.scenarios.ofVersions(staged);
  const proposed = await bench.scenarios.ofVersions(versions);

  const verdicts = judge(bench, await bench.loadAll(versions), standing, proposed);
  return verdicts.map((verdict, index) => {
    const { skill, version } = versions[index] as Resolved;
    return { name: skill.name, number: version.number, ...verdict };
  });
}

function resolve(bench: Bench, steps: Step[]): Resolved[] {
  return steps.map(({ name, number }) => versionOf(bench, exactReference(name, number)));
}
