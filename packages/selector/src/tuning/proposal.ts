import type { CaseResult, SkillChange, TunedParts } from "@skillplane/contracts";
import type { LoadedSkill } from "../planning/types.ts";
import type { CalibrationEvidence } from "./evidence.ts";
import { optimise } from "./optimise.ts";

/** Changes, and the scenarios that were hidden from whatever made them. */
export interface Trial {
  changes: SkillChange[];
  unseen: readonly CaseResult[];
}

export interface TuningProposal {
  changes: SkillChange[];
  /** The scenarios that `changes` were made from. */
  seen: readonly CaseResult[];
  trials: Trial[];
  /** Offer it even if the unseen scenarios only fare the same, as for a skill's first examples. */
  mayTie?: boolean;
}

/**
 * The third stage. Scenarios are too scarce to set some aside for good, so this cross-validates:
 * each fold is hidden in one trial, and the changes to offer are made from all of them.
 */
export function propose(evidence: CalibrationEvidence): TuningProposal {
  const { view } = evidence.sourceWith([]);
  const changesFrom = (seen: readonly CaseResult[]): SkillChange[] =>
    optimise(evidence, seen).flatMap(({ name, triggers }) => {
      const skill = view.get(name);
      return skill ? changeOf(skill, { triggers }) : [];
    });
  const trials = evidence.folds.map((unseen) => {
    const hidden = new Set(unseen);
    return { changes: changesFrom(evidence.results.filter((one) => !hidden.has(one))), unseen };
  });
  return { changes: changesFrom(evidence.results), seen: evidence.results, trials };
}

/** Changes from elsewhere, such as a model that was shown only the `seen` part of `holdOut`. */
export function proposalOf(
  changes: SkillChange[],
  { seen, unseen }: { seen: readonly CaseResult[]; unseen: readonly CaseResult[] },
): TuningProposal {
  return { changes, seen, trials: [{ changes, unseen }] };
}

export function changeOf(skill: LoadedSkill, after: TunedParts): SkillChange {
  const before: TunedParts = {};
  if (after.triggers !== undefined) before.triggers = skill.triggers;
  if (after.summary !== undefined) before.summary = skill.summary;
  if (after.content !== undefined) before.content = skill.content;
  return { skill: skill.name, from: skill.ref, before, after };
}
