import type { SelectionScenario } from "@skillplane/contracts";
import type { LoadedSkill } from "../planning/types.ts";
import { keywordsOf, keywordTerms } from "../scoring/terms.ts";
import { everydayRarity } from "../text/everyday.ts";
import { SENTENCE_END, withoutDisclaimers } from "../text/skill-text.ts";
import type { LabelledMessage } from "./training-set.ts";

// Scenarios come mostly from what went wrong, so they seldom cover what a skill already does well.
// These messages stand for that. They are made from the skill's own text, with no model.

const MOST_SENTENCES = 2;
const MOST_CONTRASTED = 6;
const MOST_NAME_WORDS = 3;
const LONGEST_MESSAGE = 300;
/** In an unwanted message, a word this rare that the skill lacks is taken to be the subject. */
const SUBJECT_RARITY = 0.9;

export interface PurposeMessage {
  scenario: SelectionScenario;
  /** The unwanted message that this one was made from, if any. */
  contrasts?: LabelledMessage;
}

export function purposeMessages(
  skill: LoadedSkill,
  unwanted: readonly LabelledMessage[],
): PurposeMessage[] {
  const sentences = withoutDisclaimers(skill.summary).split(SENTENCE_END).slice(0, MOST_SENTENCES);
  const plain = [`help me with ${nameInWords(skill)}`, ...sentences].map((message) => ({
    message,
  }));
  const contrasted = unwanted
    .filter(({ message }) => message.length <= LONGEST_MESSAGE)
    .slice(0, MOST_CONTRASTED)
    .flatMap((contrasts) =>
      withOwnSubject(skill, contrasts.message).map((message) => ({ message, contrasts })),
    );
  const distinct = new Map([...plain, ...contrasted].map((one) => [one.message.trim(), one]));
  distinct.delete("");
  return Array.from(distinct, ([message, one], place) => ({
    ...one,
    scenario: {
      id: `purpose-${skill.name}-${place}`,
      skill: skill.name,
      kind: "selection",
      message: message.slice(0, LONGEST_MESSAGE).toWellFormed(),
      shouldSelect: true,
      modelLabelled: true,
    },
  }));
}

export function nameInWords({ name }: Pick<LoadedSkill, "name">): string {
  return name.replaceAll("-", " ");
}

/**
 * Swaps an unwanted message's subject for each word of the skill's name: for `java-junit`, "test my
 * C# class" gives "test my java class". A counter-example is most likely to harm just such
 * messages, which differ from it in one word.
 */
function withOwnSubject(skill: LoadedSkill, message: string): string[] {
  const own = keywordTerms(`${skill.name} ${skill.summary}`);
  const keywords = keywordsOf(message);
  const [subject, ...others] = keywords.filter(
    ({ term }) => !own.has(term) && everydayRarity(term) >= SUBJECT_RARITY,
  );
  if (!subject) return [];

  let rest = "";
  let copied = subject.end;
  for (const { start, end } of others) {
    rest += message.slice(copied, start).trimEnd();
    copied = Math.max(copied, end);
  }
  rest += message.slice(copied);
  return keywordsOf(skill.name)
    .filter(({ term }) => !keywords.some((keyword) => keyword.term === term))
    .slice(0, MOST_NAME_WORDS)
    .map(({ start, end }) => message.slice(0, subject.start) + skill.name.slice(start, end) + rest);
}
