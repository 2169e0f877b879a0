import { latestVersion, type Resolved } from "@skillplane/catalogue";
import {
  type CalibrationOutcome,
  type JobResult,
  type JobStage,
  type Optimiser,
  Problem,
  type Scenario,
  type SkillChange,
} from "@skillplane/contracts";
import {
  diagnose,
  evaluateProposal,
  gatherEvidence,
  netGain,
  propose,
  skillTexts,
  sourceAfter,
} from "@skillplane/selector";
import type { Bench } from "../lab/bench.ts";
import { activeSkill } from "../lookup.ts";
import type { ModelEndpoint } from "../model/endpoint.ts";
import { ModelOptimiser } from "../model/optimiser.ts";
import { isFromReport } from "../reports/withheld.ts";
import { reportsCopiedBy } from "./results.ts";

export type Progress = { stage: JobStage } | { drafts: Scenario[] };

interface JobRequest {
  skill: string | null;
  optimiser: Optimiser | null;
  notes: string[];
  endpoint: ModelEndpoint | undefined;
}

interface Entry {
  optimiser: Optimiser;
  outcome: CalibrationOutcome;
}

/** One round of a job, as a lab runs it. */
export async function calibrateInStages(
  bench: Bench,
  request: JobRequest,
  report: (progress: Progress) => Promise<void>,
): Promise<{ result: JobResult; tokens: number }> {
  const skill = request.skill ?? undefined;

  await report({ stage: "evidence" });
  const tunable = newestVersions(bench, skill);
  const stored = await bench.scenarios.ofActive(bench.catalogue, tunable);
  const tuned = new Set(skill ? [skill] : stored.map((scenario) => scenario.skill));
  await useVersions(
    bench,
    tunable.filter((newest) => tuned.has(newest.skill.name)),
  );
  const model = modelFor(bench, request);
  const hasOwn = stored.some((scenario) => scenario.skill === skill);
  const drafts = model && !hasOwn ? await model.draftScenarios(bench.skills(), bench.vectors) : [];
  if (drafts.length > 0) await report({ drafts });
  const scenarios = [...stored, ...drafts];
  await bench.encode({ allScenarios: scenarios });
  const evidence = gatherEvidence({
    sourceWith: (substitutes) => bench.source(substitutes),
    scenarios,
    skill,
  });

  await report({ stage: "diagnosis" });
  const { faults, stop } = diagnose(evidence);
  function finish(entry: Entry): { result: JobResult; tokens: number } {
    const quoted =
      model && entry.optimiser === "model"
        ? model.shown.filter(isFromReport)
        : reportsCopiedBy(entry.outcome, scenarios);
    const reports = quoted.length > 0 ? [...new Set(quoted.map(({ id }) => id))] : undefined;
    return {
      result: { faults, ...entry, scorer: bench.scorer, remarks: model?.remarks ?? [], reports },
      tokens: model?.tokens ?? 0,
    };
  }
  if (stop) return finish({ optimiser: "built-in", outcome: stop });

  await report({ stage: "candidate" });
  const rewrite = await model?.propose(evidence);
  await bench.encode({ tried: rewrite?.changes.flatMap((change) => textsAfter(bench, change)) });
  const proposals = [
    { optimiser: "model", proposal: rewrite },
    { optimiser: "built-in", proposal: request.optimiser !== "model" && propose(evidence) },
  ] as const;

  await report({ stage: "evaluation" });
  const entries = proposals.flatMap(({ optimiser, proposal }): Entry[] =>
    proposal ? [{ optimiser, outcome: evaluateProposal(evidence, proposal) }] : [],
  );
  const [best, other] = entries.toSorted((a, b) => merit(b, request) - merit(a, request));
  if (!best) {
    const cause = model?.remarks.at(-1) ?? "This worker has no model configured.";
    throw new Problem("invalid_input", cause);
  }
  if (other?.optimiser === "model") model?.lose(other.outcome);
  return finish(best);
}

/** A candidate can only be applied to a skill's newest version, which may be held or gated. */
function newestVersions(bench: Bench, name: string | undefined): Resolved[] {
  const skills = name
    ? [activeSkill(bench, name)]
    : [...bench.catalogue.skills.values()].filter(({ archived }) => !archived);
  return skills
    .map((skill) => ({ skill, version: latestVersion(skill) }))
    .filter(({ version }) => !version.purged);
}

async function useVersions(bench: Bench, newest: Resolved[]): Promise<void> {
  const versions = await bench.loadAll(newest);
  await bench.encode({ versions });
  for (const version of versions) bench.replace(version.name, version);
}

/** A model's summary is a new text. The built-in optimiser's triggers are scenarios' messages. */
function textsAfter(bench: Bench, change: SkillChange): string[] {
  const { view } = sourceAfter((substitutes) => bench.source(substitutes), [change]);
  const changed = view.get(change.skill);
  return changed ? skillTexts(changed) : [];
}

function modelFor(bench: Bench, request: JobRequest): ModelOptimiser | undefined {
  const { endpoint, optimiser, notes } = request;
  const target = request.skill && bench.get(request.skill);
  if (!endpoint || !target || optimiser === "built-in") return undefined;
  return new ModelOptimiser(endpoint, target, notes);
}

/**
 * The steps that unseen scenarios gain, as a share of the two that each can: to offered, and to
 * loaded. Only the model can follow notes, so with notes it goes first.
 */
function merit({ optimiser, outcome }: Entry, { notes }: JobRequest): number {
  const isModel = optimiser === "model";
  if (!outcome.offered) return isModel ? -2 : -1;
  if (isModel && notes.length > 0) return 2;
  const { unseen } = outcome.candidate;
  return netGain(unseen) / (2 * unseen.total);
}
