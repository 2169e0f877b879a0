import { buffer } from "node:stream/consumers";
import {
  decodeUtf8,
  isProblem,
  jsonOrUndefined,
  Problem,
  parseInput,
  type SkillExamples,
  skillExamples,
} from "@skillplane/contracts";
import { readGivenFile } from "../terminal/given-file.ts";

const SHAPE = '{"name": "brew-tea", "examples": ["how long do I steep oolong?"]}';
const FAULTS_LISTED = 20;

/** A row that has yet to be checked, and where the file has it. */
interface UncheckedRow {
  place: string;
  /** Undefined if it is not JSON. */
  value: unknown;
}

export async function readBatch(path: string): Promise<SkillExamples[]> {
  if (path === "-") return parseBatch("standard input", await buffer(process.stdin));
  return parseBatch(path, await readGivenFile(path));
}

/** One entry for each skill. It names every bad row, so that one pass can fix them all. */
export function parseBatch(source: string, bytes: Buffer): SkillExamples[] {
  const rows = rowsOf(decodeUtf8(source, bytes));
  if (rows.length === 0) {
    throw new Problem("invalid_input", `${source} holds no examples. Write lines like ${SHAPE}`);
  }

  const bySkill = new Map<string, string[]>();
  const faults: string[] = [];
  for (const { place, value } of rows) {
    if (value === undefined) {
      faults.push(`${source}, ${place}: is not one whole JSON value, such as ${SHAPE}`);
      continue;
    }
    try {
      const { name, examples } = parseInput(skillExamples, value);
      bySkill.set(name, [...(bySkill.get(name) ?? []), ...examples]);
    } catch (error) {
      if (!isProblem(error)) throw error;
      faults.push(`${source}, ${place}: ${error.message}`);
    }
  }
  if (faults.length > 0) throw nothingAdded(faults);
  return Array.from(bySkill, ([name, examples]) => ({ name, examples }));
}

export function nothingAdded(faults: readonly string[]): Problem {
  const unlisted = faults.length - FAULTS_LISTED;
  const lines = ["Nothing was added.", ...faults.slice(0, FAULTS_LISTED)];
  if (unlisted > 0) lines.push(`There are ${unlisted} more.`);
  return new Problem("invalid_input", lines.join("\n"));
}

/** Reads JSON Lines, or one JSON value, in the code fence of a chat's answer or not. */
function rowsOf(text: string): UncheckedRow[] {
  const lines = text.split(/\r\n?|\n/).map((line) => (/^\s*```/.test(line) ? "" : line));
  const whole = jsonOrUndefined(lines.join("\n"));
  if (whole !== undefined) {
    return entriesOf(whole).map((value, index) => ({ place: `entry ${index + 1}`, value }));
  }
  return lines.flatMap((line, index) =>
    line.trim() === "" ? [] : { place: `line ${index + 1}`, value: jsonOrUndefined(line) },
  );
}

/** The list is under `skills` in the output of `examples todo --json`, which may be filled in. */
function entriesOf(value: unknown): unknown[] {
  const listed = (value as { skills?: unknown } | null)?.skills ?? value;
  return Array.isArray(listed) ? listed : [value];
}
