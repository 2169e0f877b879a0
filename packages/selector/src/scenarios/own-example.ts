import { messageKey, type SelectionScenario } from "@skillplane/contracts";
import { MOST_ENCODED_MESSAGES } from "../meaning/texts.ts";
import type { LoadedSkill } from "../planning/types.ts";

/**
 * The skill as it would be without the example that decides this scenario, or undefined if it has
 * none. For a message that should not select the skill, that is a counter-example.
 */
export function withoutOwnExample(
  skill: LoadedSkill,
  { message, shouldSelect }: SelectionScenario,
): LoadedSkill | undefined {
  const kind = shouldSelect ? "examples" : "counterExamples";
  const all = skill.triggers[kind];
  const key = messageKey(message);
  const isOwn = (example: string): boolean => messageKey(example) === key;
  if (!all.some(isOwn)) return undefined;

  // Only the first examples have vectors. Removing one would move up one that has none, so blank it.
  const others =
    all.length > MOST_ENCODED_MESSAGES
      ? all.map((example) => (isOwn(example) ? "" : example))
      : all.filter((example) => !isOwn(example));
  return { ...skill, triggers: { ...skill.triggers, [kind]: others } };
}
