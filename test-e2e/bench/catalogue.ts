import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deriveName, limits } from "@skillplane/contracts";
import { readSkill, SKILL_MD } from "@skillplane/skill-format";

export interface BenchSkill {
  name: string;
  description: string;
  content: string;
}

const shared = fileURLToPath(new URL("../../../shared", import.meta.url));

const SYLLABLES = "ba de fi go ku la me ni po ru sa te vi wo xu za".split(" ");

/**
 * Distinct skills, the same on every run. Each is a real skill for an invented product, with a
 * sentence and every third paragraph from another, so that no two hold the same words.
 */
export function makeSkills(count: number): BenchSkill[] {
  const real = realSkills();
  return Array.from({ length: count }, (_, number) => {
    const round = Math.floor(number / real.length);
    const base = cycle(real, number);
    const other = cycle(real, number * 7 + round + 1);
    const product = productName(number);

    const borrowed = other.content.split("\n\n");
    const paragraphs = base.content
      .split("\n\n")
      .map((own, at) => ((at + round) % 3 === 2 ? swap(own, cycle(borrowed, at)) : own));
    const sentence = cycle(other.description.split(/(?<=\.) /), round);
    const description = `For ${product}. ${base.description} ${sentence}`;
    return {
      name: deriveName(`${product}-${base.name}`.slice(0, limits.nameCharacters)),
      description: description.slice(0, limits.summaryCharacters).toWellFormed().trim(),
      content: [`# ${product}`, ...paragraphs].join("\n\n"),
    };
  });
}

/** Real requests, some for these skills and some for none. */
export function messages(): string[] {
  return readRows<{ query: string }>("dev-skills/queries.jsonl").map(({ query }) => query);
}

function realSkills(): BenchSkill[] {
  const root = inShared("skills");
  const folders = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => basename(path) === SKILL_MD)
    .sort()
    .map((path) => {
      const file = { path: SKILL_MD, bytes: readFileSync(join(root, path)), executable: false };
      const { name, details, content } = readSkill([file], { folder: basename(dirname(path)) });
      return { name, description: details.description, content };
    });
  return [...folders, ...readRows<BenchSkill>("dev-skills/skills.jsonl")];
}

export function readRows<Row>(path: string): Row[] {
  const lines = readFileSync(inShared(join("selection", path)), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

export function inShared(path: string): string {
  const full = join(shared, path);
  if (!existsSync(full))
    throw new Error(`The benchmarks need the real inputs at ../shared/${path}.`);
  return full;
}

/** Half a code block would turn the rest of the skill into code. */
function swap(own: string, borrowed: string): string {
  return own.includes("```") || borrowed.includes("```") ? own : borrowed;
}

function productName(number: number): string {
  const digits = [...number.toString(SYLLABLES.length).padStart(4, "0")];
  return digits.map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)]).join("");
}

function cycle<Item>(items: Item[], position: number): Item {
  return items[position % items.length] as Item;
}
