import { type ParsedQuery, parseQuery, type Query } from "../query/query.ts";
import { keywordsOf } from "../scoring/terms.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { withoutDisclaimers } from "../text/skill-text.ts";

/** About as much as the encoder reads. */
const ENCODED_CHARACTERS = 1000;
/** In characters: about one sentence. */
const SHORT_SUMMARY = 150;
/** How many examples, and how many counter-examples, get vectors. The rest match by words. */
export const MOST_ENCODED_MESSAGES = 64;

export interface SkillTexts {
  description: string;
  examples: string[];
  counterExamples: string[];
}

/** The texts whose vectors scoring needs for a skill. */
export function skillTexts(skill: IndexedSkill): string[] {
  const { description, examples, counterExamples } = textsByKind(skill);
  const meanings = Object.values(skill.triggers.glossary ?? {});
  return [description, ...examples, ...counterExamples, ...meanings];
}

/** The texts whose vectors scoring needs for a message. They depend on no catalogue. */
export function messageTexts(query: Query): string[] {
  return textsOf(parseQuery(query));
}

/** The whole message and, if it contains pasted text, also the request without the paste. */
export function textsOf({ text, passages }: ParsedQuery): string[] {
  const request = passages
    .filter(({ role }) => role === "request")
    .map((passage) => passage.text)
    .join("\n");
  const texts = [text, passages.some(({ role }) => role !== "request") ? request : ""];
  return [...new Set(texts.map(truncate))].filter((one) => one !== "");
}

export function textsByKind(skill: IndexedSkill): SkillTexts {
  const { triggers } = skill;
  return {
    description: descriptionText(skill),
    examples: wholeTexts(triggers.examples),
    counterExamples: wholeTexts(triggers.counterExamples),
  };
}

function descriptionText({ name, summary, whenToUse = "" }: IndexedSkill): string {
  const described = withoutDisclaimers(`${summary} ${whenToUse}`.trim());
  // Leave out the name if a short summary repeats it, or that word would dominate the vector.
  const wouldRepeat = described.length <= SHORT_SUMMARY && shareKeyword(name, described);
  return wouldRepeat ? described : `${name.replaceAll("-", " ")}: ${described}`;
}

function shareKeyword(a: string, b: string): boolean {
  const terms = new Set(keywordsOf(a).map(({ term }) => term));
  return keywordsOf(b).some(({ term }) => terms.has(term));
}

function wholeTexts(messages: readonly string[]): string[] {
  return messages
    .slice(0, MOST_ENCODED_MESSAGES)
    .flatMap((message) => messageTexts({ message }).slice(0, 1));
}

function truncate(text: string): string {
  return text.slice(0, ENCODED_CHARACTERS).toWellFormed();
}
