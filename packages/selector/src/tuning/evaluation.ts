import type {
  CalibrationOutcome,
  Candidate,
  CaseResult,
  PassCounts,
  SkillChange,
} from "@skillplane/contracts";
import type { PlanSource, SourceWith } from "../planning/types.ts";
import { compareRuns } from "../scenarios/changes.ts";
import { passes, runScenario } from "../scenarios/run.ts";
import { tooFewScenarios } from "./diagnosis.ts";
import type { CalibrationEvidence } from "./evidence.ts";
import { isNarrowed } from "./keep-purpose.ts";
import { runIfMasked } from "./masked-losses.ts";
import type { TuningProposal } from "./proposal.ts";
import { effectOnNoSkill, effectOnPurpose } from "./side-effects.ts";

/** A lost or a wrong load counts as much as a gain from missed to loaded. */
const HARM_WEIGHT = 2;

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
  if (netGain(unseen) < (proposal.mayTie ? 0 : 1)) {
    const why = `The change does not improve on scenarios that it was not made from: ${describe(unseen)}. Add more messages like those that fail.`;
    return { offered: false, reason: "no_improvement", why, rejected: candidate };
  }
  const sideEffect = harmBeyondScenarios(candidate);
  if (sideEffect)
    return { offered: false, reason: "makes_worse", why: sideEffect, rejected: candidate };
  if (netGain(seen) < 0) {
    const why = `The change does worse on the scenarios that it was made from: ${describe(seen)}.`;
    return { offered: false, reason: "makes_worse", why, rejected: candidate };
  }
  return { offered: true, candidate };
}

/**
 * Says why a change does too much harm outside the scenarios, if it does. A skill whose own text,
 * counter-examples or threshold changed must lose none of its purpose messages (purpose.ts).
 * Other harm is weighed against the gain, since a rival may rightly win such a message, and a
 * catalogue may have a skill for an everyday request.
 */
function harmBeyondScenarios({ changes, unseen, purpose, noSkill }: Candidate): string | undefined {
  const lost = (purpose?.losses ?? []).map(({ after }) => after.scenario.skill);
  const harmed = changes.find((change) => lost.includes(change.skill) && mayNarrow(change));
  if (harmed) return `The change would stop ${harmed.skill} loading for its own purpose.`;

  const wrong = noSkill?.loads.length ?? 0;
  const harm = HARM_WEIGHT * (lost.length + wrong);
  if (harm === 0 || harm < netGain(unseen)) return undefined;
  return `The change gains too little for its harm: ${lost.length} of the messages that stand for a skill's purpose would stop loading it, and ${wrong} of the requests that need no skill would load one. If one of those is right, add it as a scenario.`;
}

function mayNarrow({ before, after }: SkillChange): boolean {
  if (after.summary !== undefined || after.content !== undefined) return true;
  return Boolean(before.triggers && after.triggers && isNarrowed(before.triggers, after.triggers));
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

function measureProposal(evidence: CalibrationEvidence, proposal: TuningProposal): Candidate {
  const { sourceWith, results, maskedLosses } = evidence;
  const { changes, trials } = proposal;
  const sources = [sourceWith([]), sourceAfter(sourceWith, changes)] as const;
  const rerun = (applied: SkillChange[], before: readonly CaseResult[]): CaseResult[] => {
    const source = sourceAfter(sourceWith, applied);
    return before.map(
      ({ scenario }) =>
        runIfMasked(maskedLosses, source, scenario) ?? runScenario(source, scenario),
    );
  };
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
    purpose: effectOnPurpose([...evidence.purpose.values()].flat(), ...sources),
    noSkill: effectOnNoSkill(evidence, ...sources),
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
