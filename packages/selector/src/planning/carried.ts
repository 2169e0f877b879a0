import { THRESHOLD } from "../scoring/verdict.ts";
import type { Draft } from "./draft.ts";
import { countBudgetSpent } from "./scored.ts";
import type { SkillCard } from "./types.ts";

/** Below this, a message has nothing to do with a skill. */
const STILL_RELEVANT = THRESHOLD / 2;

/**
 * Keeps the skills in use through follow-ups such as "yes, do it". A change of topic displaces
 * them: the message selects other skills by score, and has nothing to do with these.
 */
export function addCarried(draft: Draft): void {
  const carried = draft.request.carry.flatMap((ref) => draft.find(ref, "carried skill") ?? []);
  const scored = [...draft.chosen.values()].filter(({ via }) => via === "scored");
  const continuesTopic = scored.some(({ skill }) =>
    carried.some(({ name }) => name === skill.name),
  );
  const topicChanged = scored.length > 0 && !continuesTopic;

  for (const skill of carried) {
    if (draft.chosen.has(skill.name)) continue;
    const why = displacement(draft, skill, topicChanged);
    if (why) draft.leaveOut("carried skill", skill.name, why);
    else draft.add(skill, "carried");
  }
}

function displacement(draft: Draft, skill: SkillCard, topicChanged: boolean): string | undefined {
  const match = draft.ranking?.of(skill.name);
  if (match?.trigger === "counter-example") return "the message is one of its counter-examples";
  if (topicChanged && (match?.score ?? 0) < STILL_RELEVANT) return "the topic changed";
  return draft.isFull ? countBudgetSpent(draft) : draft.missingTools(skill);
}
