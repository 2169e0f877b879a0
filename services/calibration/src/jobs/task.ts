import {
  type CalibrationOutcome,
  type ExampleDraft,
  isFromReport,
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
  tuningTexts,
} from "@skillplane/selector";
import type { ModelEndpoint } from "../model/endpoint.ts";
import { ModelOptimiser } from "../model/optimiser.ts";
import type { WorkingCopy } from "../worker/working-copy.ts";
import { outcomeWithDrafts } from "./drafting/outcome.ts";
import type { JobScope } from "./ownership.ts";
import { reportsCopiedBy } from "./results.ts";
import { newestVersions, useVersions } from "./versions.ts";

export type JobProgress = { stage: JobStage } | { drafts: Scenario[] };

interface JobRequest extends JobScope {
  optimiser: Optimiser | null;
  notes: string[];
  endpoint: ModelEndpoint | undefined;
  /** By skill. Their scenarios are stored already. */
  exampleDrafts: ReadonlyMap<string, ExampleDraft>;
}

interface OptimiserOutcome {
  optimiser: Optimiser;
  outcome: CalibrationOutcome;
}

/** Runs one round of a job, on a worker thread. */
export async function calibrateInStages(
  copy: WorkingCopy,
  request: JobRequest,
  report: (progress: JobProgress) => Promise<void>,
): Promise<{ result: JobResult; tokens: number }> {
  const skill = request.skill ?? undefined;
  const { exampleDrafts } = request;

  await report({ stage: "evidence" });
  const tunable = newestVersions(copy, request);
  const stored = await copy.scenarios.ofActive(copy.catalogue, tunable);
  const tuned = new Set(skill ? [skill] : stored.map((scenario) => scenario.skill));
  await useVersions(
    copy,
    tunable.filter(
      (newest) => tuned.has(newest.skill.name) || exampleDrafts.has(newest.skill.name),
    ),
  );
  const model = modelFor(copy, request);
  const hasOwn = stored.some((scenario) => scenario.skill === skill);
  const drafts = model && !hasOwn ? await model.draftScenarios(copy.skills(), copy.vectors) : [];
  if (drafts.length > 0) await report({ drafts });
  const scenarios = [...stored, ...drafts];
  await copy.encode({ allScenarios: scenarios });
  const evidence = gatherEvidence({
    sourceWith: (substitutes) => copy.source(substitutes),
    scenarios,
    skill,
    tunable: new Set(tunable.map((newest) => newest.skill.name)),
  });

  await report({ stage: "diagnosis" });
  const { faults, stop } = diagnose(evidence);
  function finish(
    entry: OptimiserOutcome,
    remarks = model?.remarks ?? [],
  ): { result: JobResult; tokens: number } {
    const quoted =
      model && entry.optimiser === "model"
        ? model.shown.filter(isFromReport)
        : reportsCopiedBy(entry.outcome, scenarios);
    const reports = quoted.length > 0 ? [...new Set(quoted.map(({ id }) => id))] : undefined;
    return {
      result: { faults, ...entry, scorer: copy.scorer, remarks, reports },
      tokens: model?.tokens ?? 0,
    };
  }
  if (exampleDrafts.size > 0) {
    const { remarks, ...entry } = await outcomeWithDrafts(
      evidence,
      exampleDrafts,
      (transient) => copy.encode({ transient }),
      (stage) => report({ stage }),
    );
    return finish(entry, remarks);
  }
  if (stop) return finish({ optimiser: "built-in", outcome: stop });

  await report({ stage: "candidate" });
  await copy.encode({ transient: tuningTexts(evidence) });
  const rewrite = mayRewrite(copy, request) ? await model?.propose(evidence) : undefined;
  await copy.encode({ transient: rewrite?.changes.flatMap((change) => textsAfter(copy, change)) });
  const proposals = [
    { optimiser: "model", proposal: rewrite },
    { optimiser: "built-in", proposal: request.optimiser !== "model" && propose(evidence) },
  ] as const;

  await report({ stage: "evaluation" });
  const entries = proposals.flatMap(({ optimiser, proposal }): OptimiserOutcome[] =>
    proposal ? [{ optimiser, outcome: evaluateProposal(evidence, proposal) }] : [],
  );
  const [best, other] = entries.toSorted((a, b) => rankOf(b, request) - rankOf(a, request));
  if (!best) {
    const cause = model?.remarks.at(-1) ?? "This worker has no model configured.";
    throw new Problem("invalid_input", cause);
  }
  if (other?.optimiser === "model") model?.setAside(other.outcome);
  return finish(best);
}

/** The texts to encode for a model's rewrite. */
function textsAfter(copy: WorkingCopy, change: SkillChange): string[] {
  const { view } = sourceAfter((substitutes) => copy.source(substitutes), [change]);
  const changed = view.get(change.skill);
  return changed ? skillTexts(changed) : [];
}

/** A synced skill's text is changed in its repository, so it gets a rewrite only on request. */
function mayRewrite({ catalogue }: WorkingCopy, { skill, optimiser, notes }: JobRequest): boolean {
  const isSynced = skill !== null && catalogue.skills.get(skill)?.source !== undefined;
  return !isSynced || optimiser === "model" || notes.length > 0;
}

function modelFor(copy: WorkingCopy, request: JobRequest): ModelOptimiser | undefined {
  const { endpoint, optimiser, notes } = request;
  const target = request.skill && copy.get(request.skill);
  if (!endpoint || !target || optimiser === "built-in") return undefined;
  return new ModelOptimiser(endpoint, target, notes);
}

/**
 * Ranks the optimisers' outcomes by their gain on unseen scenarios, as a share of the most
 * possible. Only the model can follow an operator's notes, so with notes it comes first.
 */
function rankOf({ optimiser, outcome }: OptimiserOutcome, { notes }: JobRequest): number {
  const isModel = optimiser === "model";
  if (!outcome.offered) return isModel ? -2 : -1;
  if (isModel && notes.length > 0) return 2;
  const { unseen } = outcome.candidate;
  return netGain(unseen) / (2 * unseen.total);
}
