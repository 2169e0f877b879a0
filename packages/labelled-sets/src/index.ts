// Reads skills, and messages labelled with the skills that they need, for tests, benchmarks and
// `npm run fit`. It is not shipped.
//
// The set `small-team`, in ../sets, is model-written and model-labelled. No weights are fitted on
// it. The others are third parties' work, and lie in `../shared` beside the checkout.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { readSkill, SKILL_MD, summarize } from "@skillplane/skill-format";

const OWN = fileURLToPath(new URL("../sets", import.meta.url));
const SHARED = fileURLToPath(new URL("../../../../shared", import.meta.url));

export interface SetSkill {
  name: string;
  description: string;
  summary: string;
  content: string;
}

/** With neither an expected nor a forbidden skill, a message needs none. */
export interface LabelledMessage {
  id: string;
  query: string;
  expected: string[];
  /** Skills that are neither needed nor wrong. */
  fair?: string[];
  forbidden?: string[];
  style?: string;
}

export function readSkills(set: string): SetSkill[] {
  const rows = readRows<{ name: string; description: string; content?: string }>(set, "skills");
  return rows.map(({ name, description, content = "" }) => ({
    name,
    description,
    summary: summarize(description),
    content,
  }));
}

export function readMessages(set: string, file = "queries"): LabelledMessage[] {
  return readRows(set, file);
}

/** By a skill's name, the example messages that a model drafted for it. */
export function readDrafted(set: string): Map<string, string[]> {
  const rows = readRows<{ name: string; examples: string[] }>(set, "drafted");
  return new Map(rows.map(({ name, examples }) => [name, examples]));
}

/** Each skill's first `count` messages, by its name, and the other rows to test them on. */
export function splitExamples(
  rows: readonly LabelledMessage[],
  count: number,
): { examples: Map<string, string[]>; rest: LabelledMessage[] } {
  const examples = new Map<string, string[]>();
  const rest: LabelledMessage[] = [];
  for (const row of rows) {
    const [skill = ""] = row.expected;
    const earlier = examples.get(skill) ?? [];
    if (skill && earlier.length < count) examples.set(skill, [...earlier, row.query]);
    else rest.push(row);
  }
  return { examples, rest };
}

/** The skills that lie as folders under a path in `../shared`, with all their fields. */
export function readSkillFolders(path = "skills"): SetSkill[] {
  const root = sharedPath(path);
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => basename(file) === SKILL_MD)
    .sort()
    .map((file) => {
      const bytes = readFileSync(join(root, file));
      const { name, details, fields, content } = readSkill(
        [{ path: SKILL_MD, bytes, executable: false }],
        { folder: basename(dirname(file)) },
      );
      return { name, description: details.description, content, ...fields };
    });
}

export function sharedPath(path: string): string {
  const full = join(SHARED, path);
  if (existsSync(full)) return full;
  throw new Error(`This needs ../shared/${path} beside the checkout, and it is absent.`);
}

/** Takes a test's context, as in `beforeEach(skipWithoutShared)`. */
export function skipWithoutShared({ skip }: { skip(when: boolean, why: string): void }): void {
  skip(!existsSync(join(SHARED, "selection")), "the real inputs at ../shared are absent");
}

function readRows<Row>(set: string, file: string): Row[] {
  const folder = existsSync(join(OWN, set)) ? join(OWN, set) : sharedPath(`selection/${set}`);
  const lines = readFileSync(join(folder, `${file}.jsonl`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}
