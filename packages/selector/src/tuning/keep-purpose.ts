import type { Triggers } from "@skillplane/contracts";
import { THRESHOLD } from "../confidence/scale.ts";
import type { LoadedSkill } from "../planning/types.ts";
import type { CalibrationEvidence } from "./evidence.ts";
import { effectOnPurpose } from "./side-effects.ts";

/**
 * Repairs the tuned skills that new counter-examples stop from loading for their purpose messages.
 * Half of the lost messages become examples, and the other half test whether that generalises. If
 * any stays lost, the skill goes back to its old counter-examples and threshold.
 */
export function keepingPurpose(evidence: CalibrationEvidence, tuned: LoadedSkill[]): LoadedSkill[] {
  const { sourceWith, purpose } = evidence;
  const before = sourceWith([]);
  const originalOf = ({ name }: LoadedSkill): LoadedSkill => before.view.get(name) as LoadedSkill;

  /** The ids of the purpose messages that narrowed skills lose. */
  function lostIn(skills: LoadedSkill[]): Set<string> {
    const narrowed = skills.filter((skill) =>
      isNarrowed(originalOf(skill).triggers, skill.triggers),
    );
    const messages = narrowed.flatMap(({ name }) => purpose.get(name) ?? []);
    if (messages.length === 0) return new Set();
    const { losses } = effectOnPurpose(messages, before, sourceWith(skills));
    return new Set(losses.map(({ after }) => after.scenario.id));
  }

  const lost = lostIn(tuned);
  if (lost.size === 0) return tuned;
  const mended = tuned.map((skill) => {
    const { examples, counterExamples } = skill.triggers;
    const kept = (purpose.get(skill.name) ?? [])
      .filter(({ scenario }) => lost.has(scenario.id))
      // A message may hold an end user's words, so use it only if a counter-example has them already.
      .filter(({ contrasts }) => contrasts && counterExamples.includes(contrasts.message))
      .filter((_, place) => place % 2 === 0)
      .map(({ scenario }) => scenario.message);
    if (kept.length === 0) return skill;
    return { ...skill, triggers: { ...skill.triggers, examples: [...examples, ...kept] } };
  });

  const stillLost = lostIn(mended);
  return mended.map((skill, place) => {
    const isHarmed = purpose.get(skill.name)?.some(({ scenario }) => stillLost.has(scenario.id));
    if (!isHarmed) return skill;
    const { threshold, ...triggers } = (tuned[place] as LoadedSkill).triggers;
    const { examples, phrases, glossary, ...narrowing } = originalOf(skill).triggers;
    return { ...skill, triggers: { ...triggers, ...narrowing } };
  });
}

/** Whether a change adds a counter-example, or raises the threshold. */
export function isNarrowed(before: Triggers, after: Triggers): boolean {
  const known = new Set(before.counterExamples);
  if (after.counterExamples.some((message) => !known.has(message))) return true;
  return (after.threshold ?? THRESHOLD) > (before.threshold ?? THRESHOLD);
}
