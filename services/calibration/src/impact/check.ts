import { exactReference, type Scenario, type VersionImpact } from "@skillplane/contracts";
import type { LoadedSkill } from "@skillplane/selector";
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
  const scenarios = await bench.scenarios.ofActive(bench.catalogue);
  if (scenarios.some(({ kind }) => kind === "selection")) await encode(bench, plan, scenarios);
  const versions = [
    ...(await checkReleased(bench, plan.released, scenarios)),
    ...(await checkGated(bench, plan.gated, scenarios)),
  ];
  const { catalogueEvent, scorer } = bench;
  return { catalogueEvent, scenarioEvent: bench.scenarios.lastEvent, scorer, versions };
}

async function encode(
  bench: Bench,
  { released, gated }: CheckPlan,
  allScenarios: Scenario[],
): Promise<void> {
  const versions = await load(bench, [...released, ...replacedBy(released), ...gated]);
  await bench.encode({ allScenarios, versions });
}

function replacedBy(steps: Step[]): Step[] {
  return steps.flatMap(({ name, from }) => (from ? { name, number: from } : []));
}

async function checkReleased(
  bench: Bench,
  steps: Step[],
  scenarios: Scenario[],
): Promise<VersionImpact[]> {
  if (steps.length === 0) return [];
  const versions = await load(bench, steps);
  const earlier = await load(bench, replacedBy(steps));
  const replaced = new Map(earlier.map((skill) => [skill.name, skill]));
  for (const { name } of steps) bench.replace(name, replaced.get(name));

  const impacts = impactsOf(bench, steps, versions, scenarios);
  bench.restore();
  return impacts;
}

/** In rounds of one version for each skill, so that each is judged on top of what passed. */
async function checkGated(
  bench: Bench,
  steps: Step[],
  scenarios: Scenario[],
): Promise<VersionImpact[]> {
  const rounds: Step[][] = [];
  const counts = new Map<string, number>();
  for (const step of steps) {
    const round = counts.get(step.name) ?? 0;
    counts.set(step.name, round + 1);
    rounds[round] ??= [];
    rounds[round].push(step);
  }

  const impacts: VersionImpact[][] = [];
  for (const round of rounds) {
    const before = round.map(({ name }) => bench.get(name));
    impacts.push(impactsOf(bench, round, await load(bench, round), scenarios));
    // What will not become `current` must not help another version to pass.
    for (const [index, step] of round.entries()) {
      if (!movesCurrent(bench, step)) bench.replace(step.name, before[index]);
    }
  }
  return impacts.flat();
}

function movesCurrent(bench: Bench, { name, number }: Step): boolean {
  const { skill } = versionOf(bench, name);
  return !skill.held && skill.versions.slice(number).every(({ gated }) => gated);
}

function impactsOf(
  bench: Bench,
  steps: Step[],
  versions: LoadedSkill[],
  scenarios: Scenario[],
): VersionImpact[] {
  return judge(bench, versions, scenarios).map((verdict, index) => {
    const { name, number } = steps[index] as Step;
    return { name, number, ...verdict };
  });
}

function load(bench: Bench, steps: Step[]): Promise<LoadedSkill[]> {
  return bench.loadAll(
    steps.map(({ name, number }) => versionOf(bench, exactReference(name, number))),
  );
}
