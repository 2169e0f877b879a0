import { type PlanBuilder, RULED_OUT } from "./plan-builder.ts";
import { countBudgetSpent } from "./scored.ts";
import type { SkillCard } from "./types.ts";

/** Under 0.5, since dropping a skill that is still needed is worse than carrying it too long. */
const FOLLOW_UP_CONFIDENCE = 0.4;
/** Higher when the message loads another skill, since that suggests a new subject. */
const FOLLOW_UP_CONFIDENCE_BESIDE_ANOTHER = 0.8;
/** The confidence that keeps a skill already in use. It is far less than it takes to load one. */
const STILL_RELEVANT = 0.05;

/** Keeps the skills in use through follow-ups such as "shorter pls". Another subject drops them. */
export function addCarried(builder: PlanBuilder): void {
  const carried = builder.request.carry.flatMap((ref) => builder.find(ref, "carried skill") ?? []);
  if (carried.length === 0) return;
  const topicChanged = !continuesTopic(builder, carried);

  for (const skill of carried) {
    if (builder.chosen.has(skill.name)) continue;
    const why = whyDropped(builder, skill, topicChanged);
    if (why) builder.leaveOut("carried skill", skill.name, why);
    else builder.add(skill, "carried");
  }
}

function continuesTopic({ ranking, chosen }: PlanBuilder, carried: SkillCard[]): boolean {
  // Outside `auto` nothing is scored, so the subject is unknown.
  if (!ranking) return true;
  if (carried.some(({ name }) => (ranking.of(name)?.confidence ?? 0) >= STILL_RELEVANT))
    return true;
  const loadsAnother = [...chosen.values()].some(({ via }) => via === "scored");
  const needed = loadsAnother ? FOLLOW_UP_CONFIDENCE_BESIDE_ANOTHER : FOLLOW_UP_CONFIDENCE;
  return ranking.followUpConfidence() >= needed;
}

function whyDropped(
  builder: PlanBuilder,
  skill: SkillCard,
  topicChanged: boolean,
): string | undefined {
  if (builder.isRuledOut(skill)) return RULED_OUT;
  const match = builder.ranking?.of(skill.name);
  if (match?.trigger === "counter-example") return "the message is one of its counter-examples";
  if (topicChanged) return "the topic changed";
  return builder.isFull ? countBudgetSpent(builder) : builder.missingTools(skill);
}
