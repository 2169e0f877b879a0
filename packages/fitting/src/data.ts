import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type LabelledQuery, type LoadedSkill, plainSkill } from "@skillplane/selector";
import { summarize } from "@skillplane/skill-format";

/** Third-party skills and messages, which are no part of this repository. */
export const DATA_FOLDER = fileURLToPath(new URL("../../../../shared/selection", import.meta.url));

export interface QueryRow extends LabelledQuery {
  query: string;
}

export function readRows(file: string): QueryRow[] {
  return readJsonLines(file);
}

export function readSkills(set: string): LoadedSkill[] {
  const rows = readJsonLines<{ name: string; description: string; content?: string }>(
    `${set}/skills`,
  );
  return rows.map(({ name, description, content = "" }) =>
    plainSkill({ name, summary: summarize(description), content }),
  );
}

/** By name, the example messages that a model drafted for each skill of `dev-work`. */
export function readDrafted(): Map<string, string[]> {
  const rows = readJsonLines<{ name: string; examples: string[] }>("dev-work/drafted");
  return new Map(rows.map(({ name, examples }) => [name, examples]));
}

function readJsonLines<Value>(file: string): Value[] {
  const text = readFileSync(join(DATA_FOLDER, `${file}.jsonl`), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
