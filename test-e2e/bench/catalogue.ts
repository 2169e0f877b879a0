import { deriveName, limits } from "@skillplane/contracts";
import { readMessages, readSkillFolders, readSkills } from "@skillplane/labelled-sets";

export interface BenchSkill {
  name: string;
  description: string;
  content: string;
}

const SYLLABLES = "ba de fi go ku la me ni po ru sa te vi wo xu za".split(" ");

/**
 * Distinct skills, the same on every run. Each is a real skill for an invented product, with a
 * sentence and every third paragraph from another, so that no two hold the same words.
 */
export function makeSkills(count: number): BenchSkill[] {
  const real = [...readSkillFolders(), ...readSkills("dev-skills")];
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
  return readMessages("dev-skills").map(({ query }) => query);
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
