import { markdownLines } from "./skill-text.ts";

/** A message, sorted by how likely each part is to be what the person is asking for. */
export interface Passages {
  /** All of a short message; the opening and the closing of a long one. */
  request: string[];
  /** The prose between those. */
  background: string;
  /** Logs, stack traces and code. */
  output: string;
}

const SHORT_MESSAGE = 500;
/** Of a line too long to be a request, one sentence is read, and at most this much of it. */
const SENTENCE_LENGTH = 120;
/** A first line this short, such as "Hi there," or "Quick question:", only leads up to the next. */
const GREETING = /^(?:hi|hello|hey|good \w+|quick \w+)\b.{0,20}$/i;
const SENTENCE_END = /(?<=[.!?:])\s|(?<=[。！？：])/;

const MACHINE_CHARACTER = /[\d/\\_=<>{}[\]()|:;@#$%]/g;
const MOST_MACHINE_SHARE = 0.12;
/** Logs start line after line in the same way; people do not. */
const MOST_ALIKE_LINES = 4;
/** "Fix this: " at the start of a message. What follows is judged as a line of its own. */
const INTRODUCTION = /^(\p{L}+,? [\p{L} ,'’-]{1,120}:) /u;
/** The words before the first digit or bracket: a request with its log on the same line. */
const LEADING_WORDS = /^\p{L}+,? \p{L}[^\d[{<]*|^\P{ASCII}[^\d[{<]*/u;

export function passagesOf(message: string): Passages {
  if (message.length <= SHORT_MESSAGE)
    return { request: [message.trim()], background: "", output: "" };

  const { prose, output } = separate(message);
  if (prose.length > 1 && GREETING.test(prose[0] ?? ""))
    prose.unshift(prose.splice(0, 2).join("\n"));

  const first = prose.shift() ?? "";
  const opening = first.length <= SHORT_MESSAGE ? first : firstSentence(first);
  if (opening !== first) prose.unshift(first.slice(opening.length));
  const last = prose.pop() ?? "";
  const closing = last.length <= SHORT_MESSAGE ? last : lastSentence(last);
  prose.push(last.slice(0, last.length - closing.length));

  return { request: [opening, closing], background: prose.join("\n"), output: output.join("\n") };
}

function separate(message: string): { prose: string[]; output: string[] } {
  const lines = markdownLines(message.replace(INTRODUCTION, "$1\n"))
    .map(({ line, fenced }) => ({ line: line.trim(), fenced }))
    .filter(({ line }) => line !== "")
    .map(({ line, fenced }) => ({ line, fenced, start: startOf(line) }));
  const alike = new Map<string, number>();
  for (const { start } of lines) alike.set(start, (alike.get(start) ?? 0) + 1);

  const prose: string[] = [];
  const output: string[] = [];
  for (const [position, { line, fenced, start }] of lines.entries()) {
    const isOutput = fenced || (alike.get(start) ?? 0) > MOST_ALIKE_LINES;
    if (!isOutput && readsAsProse(line)) {
      prose.push(line);
      continue;
    }
    const atEdge = position === 0 || position === lines.length - 1;
    const lead = !isOutput && atEdge ? (LEADING_WORDS.exec(line)?.[0] ?? "") : "";
    if (lead) prose.push(lead);
    output.push(line.slice(lead.length));
  }
  return { prose, output };
}

/** How a line starts, whatever its numbers. */
function startOf(line: string): string {
  return line.slice(0, 40).split(/\s+/, 2).join(" ").replace(/\d+/g, "0");
}

function readsAsProse(line: string): boolean {
  const machine = line.length - line.replace(MACHINE_CHARACTER, "").length;
  return machine <= MOST_MACHINE_SHARE * line.length;
}

function firstSentence(line: string): string {
  return line.slice(0, SENTENCE_LENGTH).split(SENTENCE_END)[0] ?? "";
}

function lastSentence(line: string): string {
  const sentences = line.slice(-SENTENCE_LENGTH).split(SENTENCE_END);
  return sentences.length > 1 ? (sentences.at(-1) ?? "") : "";
}
