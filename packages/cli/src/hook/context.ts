import type { ShortlistedSkill } from "@skillplane/contracts";
import { sectionWithDigest, shortlistPrompt } from "@skillplane/selector/prompt";
import type { ContextLimit } from "./protocol.ts";
import { type HookSelection, type HookSkill, textDigest } from "./skill.ts";

const INTRODUCTION =
  "These skills from the team's registry apply to this request. " +
  "Do not load an installed skill of the same name as well.\n";
const SUMMARY_LENGTHS = [Number.POSITIVE_INFINITY, 300, 100];
const DIRECTORY_VARIABLE = /\$\{CLAUDE_SKILL_DIR\}/g;

export interface ContextParts {
  /** What this client's model must know to reach the skills' files. */
  advice?: string | undefined;
  /** The skills that the model lacks, the most important first. */
  fresh: readonly HookSkill[];
  /** Those that it was given earlier, and that this prompt selects again. */
  repeated?: readonly HookSkill[];
  offer?: { shortlist: readonly ShortlistedSkill[]; howToLoad: HookSelection["howToLoad"] };
}

/** The text to add to a turn. It is empty when there is nothing to say. */
export function contextOf(
  { fresh, repeated = [], offer, advice = "" }: ContextParts,
  limit: ContextLimit,
): string {
  let context = "";
  const room = (): number => limit.most - limit.sizeOf(context);

  if (fresh.length > 0) {
    context += INTRODUCTION + advice;
    context += sections(fresh, { ...limit, most: room() });
  }
  for (const line of repeated.map(reminder)) {
    if (limit.sizeOf(line) <= room()) context += line;
  }
  return offer ? context + shortlistPart(offer, { ...limit, most: room() }) : context;
}

/** A skill as Claude Code presents one of its own. */
export function wholeSection(skill: HookSkill): string {
  const { content, place } = skill;
  const text =
    "directory" in place
      ? `${baseDirectoryLine(place.directory)}\n` +
        content.trim().replace(DIRECTORY_VARIABLE, () => place.directory)
      : `\`${place.command}\` lists its files, and prints one if you add its path.\n\n${content.trim()}`;
  return sectionWithDigest({ ...skill, digest: textDigest(skill) }, text, { loaded: true });
}

/** Gives each skill a short pointer to its text, then swaps in whole texts while they fit. */
function sections(skills: readonly HookSkill[], { most, sizeOf }: ContextLimit): string {
  const sizeOfAll = (texts: string[]): number => sizeOf(texts.join(""));
  const pointersWith = (length: number): string[] =>
    skills.map((skill) => pointerSection(skill, length));
  const placed =
    SUMMARY_LENGTHS.map(pointersWith).find((texts) => sizeOfAll(texts) <= most) ?? pointersWith(0);
  while (sizeOfAll(placed) > most) placed.pop();

  for (const [index, skill] of skills.slice(0, placed.length).entries()) {
    const whole = wholeSection(skill);
    if (sizeOfAll(placed.with(index, whole)) <= most) placed[index] = whole;
  }
  return placed.join("");
}

function pointerSection(skill: HookSkill, summaryLength: number): string {
  const { summary, content, place } = skill;
  const lines = [
    "directory" in place ? baseDirectoryLine(place.directory) : "",
    `${cut(summary, summaryLength)}\n`,
    `Its instructions do not fit here. Before you answer, ${howToRead(skill)}.\n`,
    "directory" in place && content.match(DIRECTORY_VARIABLE)
      ? "In them, CLAUDE_SKILL_DIR stands for the base directory.\n"
      : "",
  ];
  const digest = textDigest(skill);
  return sectionWithDigest({ ...skill, digest }, lines.join(""), { loaded: false });
}

/** The user may have rewound or interrupted the turn that brought the skill, unseen by the hook. */
function reminder(skill: HookSkill): string {
  return `The skill ${skill.ref} applies again. If its instructions are not above, ${howToRead(skill)}.\n`;
}

function baseDirectoryLine(directory: string): string {
  return `Base directory for this skill: ${directory}\n`;
}

function howToRead({ place }: HookSkill): string {
  return "command" in place
    ? `run \`${place.command}\``
    : `read ${JSON.stringify(place.instructions)}`;
}

/** To fit the room, the summaries are cut first, and then the least likely skills are left out. */
function shortlistPart(
  { shortlist, howToLoad }: NonNullable<ContextParts["offer"]>,
  { most, sizeOf }: ContextLimit,
): string {
  for (let count = shortlist.length; count > 0; count--) {
    for (const length of SUMMARY_LENGTHS) {
      const skills = shortlist
        .slice(0, count)
        .map((skill) => ({ ...skill, summary: cut(skill.summary, length) }));
      const offer = shortlistPrompt(skills, howToLoad(skills));
      if (sizeOf(offer) <= most) return offer;
    }
  }
  return "";
}

function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).toWellFormed()}…`;
}
