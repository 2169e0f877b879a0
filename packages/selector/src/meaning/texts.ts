import type { IndexedSkill, Query } from "../scoring/types.ts";
import { withoutDisclaimers } from "../text/skill-text.ts";

/** The texts whose vectors scoring needs for a skill. */
export function skillTexts(skill: IndexedSkill): string[] {
  const { examples, counterExamples } = skill.triggers;
  const messages = [...examples, ...counterExamples];
  return [descriptionText(skill), ...messages.flatMap((message) => messageTexts({ message }))];
}

/** The texts whose vectors scoring needs for a message. They depend on no catalogue. */
export function messageTexts({ message }: Query): string[] {
  return [message.trim().slice(0, 1000).toWellFormed()];
}

export function descriptionText({ name, summary, whenToUse = "" }: IndexedSkill): string {
  const described = withoutDisclaimers(`${summary} ${whenToUse}`.trim());
  return `${name.replaceAll("-", " ")}: ${described}`;
}
