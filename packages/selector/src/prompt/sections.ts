import { isAgentMetadata } from "@skillplane/contracts";
import type { SkillCard } from "../planning/types.ts";

const FILES_LISTED = 50;

/** The `<` of anything that a model could read as one of our own tags, such as `</skill>`. */
const WRAPPER_TAG = /<(?=[\s/\p{Cf}]*skill(?:_files|_list|_shortlist)?(?![\w-]))/giu;

const OTHERS_OPEN = "<skill_list>\nOther skills. Call load_skill with a name to use one.\n";
const OTHERS_CLOSE = "</skill_list>\n";
export const OTHERS_FRAME_LENGTH = OTHERS_OPEN.length + OTHERS_CLOSE.length;

const SHORTLIST_ADVICE =
  "These skills may fit the user's message. If one clearly does, load it before you answer. " +
  "Otherwise ignore this list.";
const SHORTLIST_OPEN = shortlistOpening("To load one, call load_skill with its reference.");
const SHORTLIST_CLOSE = "</skill_shortlist>\n";

type ShortlistEntry = Pick<SkillCard, "ref" | "summary">;

const loadedSections = new WeakMap<SkillCard, string>();

/** A version never changes, so its text is searched for tags only once. */
export function loadedSection(skill: SkillCard, content: string): string {
  const section =
    loadedSections.get(skill) ??
    `<skill ${attributes(skill)}>\n${escapeOwnTags(content.trim())}\n${fileList(skill)}</skill>\n`;
  loadedSections.set(skill, section);
  return section;
}

export const summarySection = memoize(
  (skill: SkillCard) =>
    `<skill ${attributes(skill)} loaded="false">\n${escapeOwnTags(skill.summary)}\n` +
    `Call load_skill with "${skill.ref}" for the instructions.\n${fileList(skill)}</skill>\n`,
);

/**
 * A skill's section for a client that keeps it in the conversation. The digest, in hex, tells later
 * which text the model was given.
 */
export function sectionWithDigest(
  skill: Pick<SkillCard, "name" | "ref"> & { digest: string },
  text: string,
  { loaded }: { loaded: boolean },
): string {
  const more = `digest="${skill.digest}"${loaded ? "" : ' loaded="false"'}`;
  return `<skill ${attributes(skill)} ${more}>\n${escapeOwnTags(text.trim())}\n</skill>\n`;
}

/** The skills whose `sectionWithDigest` is in a text, even if a client has escaped its `<`. */
export function digestsIn(text: string): { name: string; digest: string }[] {
  const openings = text.matchAll(
    /^(?:<|&lt;)skill name="([^"\n]+)" ref="[^"\n]+" digest="(\w+)"/gm,
  );
  return Array.from(openings, ([, name = "", digest = ""]) => ({ name, digest }));
}

export function othersSection(skills: readonly SkillCard[]): string {
  if (skills.length === 0) return "";
  return OTHERS_OPEN + skills.map(otherSkillLine).join("") + OTHERS_CLOSE;
}

/** Offers skills to the model. `howToLoad` is a sentence, for a runtime with no `load_skill` tool. */
export function shortlistPrompt(shortlist: readonly ShortlistEntry[], howToLoad: string): string {
  return shortlistLines(shortlist, shortlistOpening(howToLoad)).join("");
}

export function shortlistLines(
  shortlist: readonly ShortlistEntry[],
  opening = SHORTLIST_OPEN,
): string[] {
  if (shortlist.length === 0) return [];
  return [opening, ...shortlist.map(offerLine), SHORTLIST_CLOSE];
}

function shortlistOpening(howToLoad: string): string {
  return `<skill_shortlist>\n${SHORTLIST_ADVICE} ${howToLoad}\n`;
}

const offerLine = memoize((skill: ShortlistEntry) => listLine(skill.ref, skill.summary));

export const otherSkillLine = memoize((skill: SkillCard) => listLine(skill.name, skill.summary));

function listLine(label: string, summary: string): string {
  return `- ${label}: ${escapeOwnTags(summary).replace(/\s+/g, " ")}\n`;
}

/** Caches the text that is written for each version. */
function memoize<Card extends object>(write: (skill: Card) => string): (skill: Card) => string {
  const written = new WeakMap<Card, string>();
  return (skill) => {
    if (!written.has(skill)) written.set(skill, write(skill));
    return written.get(skill) as string;
  };
}

/** A name holds only letters, digits and hyphens, so it needs no escaping. */
function attributes({ name, ref }: Pick<SkillCard, "name" | "ref">): string {
  return `name="${name}" ref="${ref}"`;
}

function fileList(card: SkillCard): string {
  const files = card.files.filter((path) => !isAgentMetadata(path));
  if (files.length === 0) return "";
  const lines = files.slice(0, FILES_LISTED);
  if (files.length > FILES_LISTED) {
    lines.push(`(${files.length - FILES_LISTED} more; load_skill lists them all)`);
  }
  return `<skill_files>\n${escapeOwnTags(lines.join("\n"))}\n</skill_files>\n`;
}

/** Escapes only our own tags, since skills are full of HTML and code that must stay as it is. */
function escapeOwnTags(text: string): string {
  return text.replace(WRAPPER_TAG, "&lt;");
}
