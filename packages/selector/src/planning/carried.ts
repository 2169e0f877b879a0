import { type Draft, RULED_OUT } from "./draft.ts";
import { countBudgetSpent } from "./scored.ts";
import type { SkillCard } from "./types.ts";

/** To drop a skill that is still needed costs more than to carry one a turn too long. */
const FOLLOW_UP_CONFIDENCE = 0.4;
/** A message that loads another skill has shown that it has a subject of its own. */
const FOLLOW_UP_CONFIDENCE_BESIDE_ANOTHER = 0.8;
/** A skill in use needs far less evidence than one that is not. */
const STILL_RELEVANT = 0.05;

/** Keeps the skills in use through follow-ups such as "shorter pls". Another subject drops them. */
export function addCarried(draft: Draft): void {
  const carried = draft.request.carry.flatMap((ref) => draft.find(ref, "carried skill") ?? []);
  if (carried.length === 0) return;
  const topicChanged = !continuesTopic(draft, carried);

  for (const skill of carried) {
    if (draft.chosen.has(skill.name)) continue;
    const why = displacement(draft, skill, topicChanged);
    if (why) draft.leaveOut("carried skill", skill.name, why);
    else draft.add(skill, "carried");
  }
}

function continuesTopic({ ranking, chosen }: Draft, carried: SkillCard[]): boolean {
  // Outside `auto` nothing is scored, so the subject is unknown.
  if (!ranking) return true;
  if (carried.some(({ name }) => (ranking.of(name)?.confidence ?? 0) >= STILL_RELEVANT))
    return true;
  const loadsAnother = [...chosen.values()].some(({ via }) => via === "scored");
  const needed = loadsAnother ? FOLLOW_UP_CONFIDENCE_BESIDE_ANOTHER : FOLLOW_UP_CONFIDENCE;
  return ranking.followUpConfidence() >= needed;
}

function displacement(draft: Draft, skill: SkillCard, topicChanged: boolean): string | undefined {
  if (draft.isRuledOut(skill)) return RULED_OUT;
  const match = draft.ranking?.of(skill.name);
  if (match?.trigger === "counter-example") return "the message is one of its counter-examples";
  if (topicChanged) return "the topic changed";
  return draft.isFull ? countBudgetSpent(draft) : draft.missingTools(skill);
}
