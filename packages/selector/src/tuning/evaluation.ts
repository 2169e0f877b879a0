import type {
  CalibrationOutcome,
  Candidate,
  CaseResult,
  PassCounts,
  SkillChange,
} from "@skillplane/contracts";
import type { PlanSource, SourceWith } from "../planning/types.ts";
import { compareRuns } from "../scenarios/changes.ts";
import { passes, runScenarios } from "../scenarios/run.ts";
import { tooFewScenarios } from "./diagnosis.ts";
import type { CalibrationEvidence } from "./evidence.ts";
import type { TuningProposal } from "./proposal.ts";

/** The last stage: measures a proposal, whatever made it, and decides whether to offer it. */
export function evaluateProposal(
  evidence: CalibrationEvidence,
  proposal: TuningProposal,
): CalibrationOutcome {
  const tooFew = tooFewScenarios(evidence);
  if (tooFew) return tooFew;
  const candidate = measureProposal(evidence, proposal);
  const { unseen, seen, losses } = candidate;

  const harm = losses.find(
    ({ after: { scenario } }) =>
      scenario.kind === "render" || (evidence.skill && scenario.skill !== evidence.skill),
  );
  if (harm) {
    const why = `The change would make a scenario of ${harm.after.scenario.skill} regress.`;
    return { offered: false, reason: "makes_worse", why, rejected: candidate };
  }
  if (netGain(unseen) <= 0) {
    const why = `The change does not improve on scenarios that it was not made from: ${describe(unseen)}. Add more messages like those that fail.`;
    return { offered: false, reason: "no_improvement", why, rejected: candidate };
  }
  if (netGain(seen) < 0) {
    const why = `The change does worse on the scenarios that it was made from: ${describe(seen)}.`;
    return { offered: false, reason: "makes_worse", why, rejected: candidate };
  }
  return { offered: true, candidate };
}

/** The catalogue as it would be with the changes applied. */
export function sourceAfter(sourceWith: SourceWith, changes: readonly SkillChange[]): PlanSource {
  const { view } = sourceWith([]);
  return sourceWith(
    changes.flatMap(({ skill: name, after }) => {
      const skill = view.get(name);
      if (!skill) return [];
      const { triggers = skill.triggers, summary = skill.summary, content = skill.content } = after;
      return { ...skill, triggers, summary, content };
    }),
  );
}

function measureProposal(
  { sourceWith, results }: CalibrationEvidence,
  proposal: TuningProposal,
): Candidate {
  const { changes, trials } = proposal;
  const rerun = (applied: SkillChange[], before: readonly CaseResult[]): CaseResult[] =>
    runScenarios(
      sourceAfter(sourceWith, applied),
      before.map(({ scenario }) => scenario),
    );
  const after = rerun(changes, results);
  const seenIds = new Set(proposal.seen.map(({ scenario }) => scenario.id));
  return {
    changes,
    seen: countPasses(
      proposal.seen,
      after.filter(({ scenario }) => seenIds.has(scenario.id)),
    ),
    unseen: countPasses(
      trials.flatMap(({ unseen }) => unseen),
      trials.flatMap((trial) => rerun(trial.changes, trial.unseen)),
    ),
    losses: compareRuns(results, after).regressions,
  };
}

function countPasses(before: readonly CaseResult[], after: readonly CaseResult[]): PassCounts {
  return {
    total: before.length,
    before: before.filter(passes).length,
    after: after.filter(passes).length,
    loaded: { before: countLoaded(before), after: countLoaded(after) },
  };
}

function countLoaded(results: readonly CaseResult[]): number {
  return results.filter((result) => passes(result) && result.outcome === "loaded").length;
}

/** Gains less losses. Going from missed to offered counts 1, and so does offered to loaded. */
export function netGain({ before, after, loaded }: PassCounts): number {
  return after - before + (loaded ? loaded.after - loaded.before : 0);
}

function describe({ total, before, after, loaded }: PassCounts): string {
  const loading = loaded ? ` (${loaded.before} and ${loaded.after} by loading the skill)` : "";
  return `${before} of ${total} pass without it, and ${after} with it${loading}`;
}
