import { markdownLines } from "@skillplane/contracts";

/**
 * - `request`: all of a short message, or a part of a long one that stands apart from the rest.
 * - `edge`: an end of a long message that runs on into the rest, and so may be part of a paste.
 * - `background`: the prose between the ends.
 * - `output`: logs, stack traces and code.
 */
export type Role = "request" | "edge" | "background" | "output";

export interface Passage {
  role: Role;
  text: string;
}

/** Successive lines of prose with no blank line between them, or a line of output. */
interface Block {
  isProse: boolean;
  followsBlank: boolean;
  lines: string[];
}

const SHORT_MESSAGE = 500;
/** A message of this many lines is taken to contain pasted text, however short it is. */
const PASTE_LINES = 6;
/** Next to a long paste, a paragraph of more characters than this counts as part of it. */
const BESIDE_DOCUMENT = 160;
/** Of a line too long to be a request, one sentence is read, and at most this much of it. */
const SENTENCE_LENGTH = 120;
const SENTENCE_END = /(?<=[.!?:])\s|(?<=[。！？：])/;

/** "Hi there," on a line of its own, which would take the request's place. */
const GREETING = /^(?:hi|hello|hey)(?: \p{L}+)?[,.!]?\r?\n\s*/iu;
/** "Fix this: " at the start. What follows it is judged as a paragraph of its own. */
const INTRODUCTION = /^(\p{L}+,? [\p{L} ,'’-]{1,120}:) /u;
/** Words with which a person turns to the assistant. */
const ASKING = /\b(?:(?:can|could|would) you|please|pls|help me|i need (?:you|help))\b/i;
/** A question, or a word that points to the speaker or to the paste. */
const PERSONAL = /[?？]|\b(?:i|me|my|we|our|you|this|these|those|above|below|please)\b/i;
/** If a paste has more short paragraphs than this, they are headings and not requests. */
const MOST_INNER_REQUESTS = 2;
const OPENS_LIKE_PROSE = /^\p{L}[\p{L}'’-]*,? \p{L}|^\P{ASCII}/u;
/** A timestamp, a path or a bracket, though not "Q3" or "404". */
const MACHINE_TOKEN = /\d+[-:/.]\d|[[{<=]|\s\.{0,2}\/|\s{2}/;

const INDENTED_OR_CODE = /^\s{2}|^\t|[;{}]$|^"\S*":/;
const MACHINE_CHARACTER = /[\d/\\_=<>{}[\]()|:;@#$%]/g;
const MOST_MACHINE_SHARE = 0.12;
/** When more lines than this start with the same two words, they are taken for a log. */
const MOST_ALIKE = { lines: 4, share: 0.1 };

/** A message, sorted by how likely each part is to be what the person is asking for. */
export function passagesOf(message: string): Passage[] {
  const text = message.trim();
  if (text.length <= SHORT_MESSAGE && !holdsPaste(text)) return [{ role: "request", text }];

  const blocks = blocksOf(text.replace(GREETING, "").replace(INTRODUCTION, "$1\n\n"));
  const textOf = (isProse: boolean): string =>
    blocks.flatMap((block) => (block.isProse === isProse ? block.lines : [])).join("\n");
  const longest = textOf(true).length > 2 * SHORT_MESSAGE ? BESIDE_DOCUMENT : SHORT_MESSAGE;
  const lead = signsOfRequest(blocks[0], blocks[1]) - signsOfRequest(blocks.at(-1), blocks.at(-1));
  const ends = [
    lead >= 0 ? takeOpening(blocks[0], longest) : undefined,
    lead <= 0 ? takeClosing(blocks.at(-1), longest) : undefined,
  ];
  const found = ends.filter((end) => end !== undefined);
  return [
    ...found,
    ...(found.some(({ role }) => role === "request") ? [] : takeInner(blocks)),
    { role: "background", text: textOf(true) },
    { role: "output", text: textOf(false) },
  ];
}

function holdsPaste(text: string): boolean {
  return text.split("\n", PASTE_LINES).length === PASTE_LINES;
}

/**
 * From 0 to 3, how much the first or last block looks like a typed request. `lower` is the block
 * just below its boundary with the rest, which tells whether a blank line sets it apart.
 */
function signsOfRequest(end: Block | undefined, lower: Block | undefined): number {
  if (!end?.isProse || lengthOf(end) > SHORT_MESSAGE) return 0;
  const signs = [end.lines.length === 1, lower?.followsBlank, PERSONAL.test(end.lines.join(" "))];
  return signs.filter(Boolean).length;
}

function takeOpening(block: Block | undefined, longest: number): Passage | undefined {
  if (!block?.isProse) return undefined;
  if (lengthOf(block) <= longest)
    return { role: "request", text: block.lines.splice(0).join("\n") };
  const line = block.lines.shift() ?? "";
  if (line.length <= SHORT_MESSAGE) return { role: "edge", text: line };
  const [text = ""] = line.slice(0, SENTENCE_LENGTH).split(SENTENCE_END);
  block.lines.unshift(line.slice(text.length));
  return { role: "edge", text };
}

function takeClosing(block: Block | undefined, longest: number): Passage | undefined {
  if (!block?.isProse) return undefined;
  if (lengthOf(block) <= longest)
    return { role: "request", text: block.lines.splice(0).join("\n") };
  const line = block.lines.pop() ?? "";
  const text = line.slice(-SENTENCE_LENGTH).split(SENTENCE_END).at(-1) ?? "";
  block.lines.push(line.slice(0, line.length - text.length));
  return { role: "edge", text };
}

/** A request inside a paste: a short paragraph among long ones or logs, or a sentence that asks. */
function takeInner(blocks: Block[]): Passage[] {
  const prose = blocks.filter((block) => block.isProse && block.lines.length > 0);
  const short = prose.filter((block) => lengthOf(block) <= BESIDE_DOCUMENT);
  const asking = short.filter(({ lines }) => ASKING.test(lines.join(" ")));
  const apart = asking.length > 0 ? asking : short;
  if (apart.length > 0 && apart.length <= MOST_INNER_REQUESTS) {
    return apart.map(({ lines }) => ({ role: "request", text: lines.splice(0).join("\n") }));
  }

  const sentences = prose
    .flatMap(({ lines }) => lines.filter((line) => ASKING.test(line)))
    .flatMap((line) => line.split(SENTENCE_END))
    .filter((sentence) => sentence.length <= BESIDE_DOCUMENT && ASKING.test(sentence));
  if (sentences.length > MOST_INNER_REQUESTS) return [];
  return sentences.map((text) => ({ role: "request", text }));
}

function lengthOf({ lines }: Block): number {
  return lines.join("\n").length;
}

function blocksOf(text: string): Block[] {
  const lines = markdownLines(text);
  const alike = new Map<string, number>();
  for (const { line } of lines) alike.set(startOf(line), (alike.get(startOf(line)) ?? 0) + 1);
  const mostAlike = Math.max(MOST_ALIKE.lines, MOST_ALIKE.share * lines.length);

  const blocks: Block[] = [];
  let paragraph: Block | undefined;
  for (const [number, { line, fenced }] of lines.entries()) {
    const followsBlank = lines[number - 1]?.line.trim() === "";
    const isPasted = fenced || (alike.get(startOf(line)) ?? 0) > mostAlike;
    if (line.trim() === "") {
      paragraph = undefined;
    } else if (!isPasted && readsAsProse(line)) {
      if (!paragraph) {
        paragraph = { isProse: true, followsBlank, lines: [] };
        blocks.push(paragraph);
      }
      paragraph.lines.push(line);
    } else {
      const lead = blocks.length === 0 && !isPasted ? leadingWords(line) : "";
      if (lead) blocks.push({ isProse: true, followsBlank, lines: [lead] });
      blocks.push({ isProse: false, followsBlank, lines: [line.slice(lead.length)] });
      paragraph = undefined;
    }
  }
  return blocks;
}

/** The typed words at the start of a line that continues with pasted output. */
function leadingWords(line: string): string {
  if (!OPENS_LIKE_PROSE.test(line)) return "";
  return line.slice(0, SHORT_MESSAGE).split(MACHINE_TOKEN)[0] ?? "";
}

/** A line's first two words, with all numbers made alike. */
function startOf(line: string): string {
  return line.trimStart().slice(0, 40).split(" ", 2).join(" ").replace(/\d+/g, "0");
}

function readsAsProse(line: string): boolean {
  const machine = line.length - line.replace(MACHINE_CHARACTER, "").length;
  return machine <= MOST_MACHINE_SHARE * line.length && !INDENTED_OR_CODE.test(line);
}
