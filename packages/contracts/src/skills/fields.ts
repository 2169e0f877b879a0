// The lists and numbers that an author sets, each declared once. The API's schemas, the reading and
// writing of a skill's files, and the console's forms and pages all follow these two tables.

import { z } from "zod";
import { limits } from "../limits.ts";
import { shortTexts, text } from "../values.ts";
import { reference } from "./reference.ts";

/**
 * How a value is written. The first three are lists, which differ in how one string is split: as
 * tools such as `Bash(git *)`, as words, or by line. A `count` is whole, and a `number` need not be.
 * `terms` is a map from each term to its meaning.
 */
export type FieldKind = "tools" | "words" | "lines" | "count" | "number" | "terms";

export interface AuthoredField {
  kind: FieldKind;
  /** What the console shows: its name, a line of help, and what an absent value means. */
  label: string;
  help?: string;
  placeholder?: string;
  /** What a request may set it to. Null removes a number. */
  input: z.ZodType;
  /** What a version holds. A new field must be optional, since stored versions lack it. */
  stored: z.ZodType;
}

const strings = z.array(z.string());
const toolList = { kind: "tools", input: shortTexts.optional(), stored: strings } as const;
const lineList = {
  kind: "lines",
  input: z.array(text.trim().min(1).max(4096)).max(1000).default([]),
  stored: strings.default([]),
} as const;

const TERM_RULE = `must have a term of one line and at most ${limits.glossaryTermCharacters} characters, with a word in it and no =`;
export const glossaryTerm = text
  .trim()
  .max(limits.glossaryTermCharacters)
  .regex(/^[^\p{L}\p{N}=\n]*[\p{L}\p{N}][^=\n]*$/u);
export const glossaryMeaning = text.trim().min(1).max(limits.glossaryMeaningCharacters);

/** In `SKILL.md`, under the name in kebab case: `maxToolCalls` is `max-tool-calls`. */
export const frontmatterFields = {
  allowedTools: {
    ...toolList,
    label: "Allowed tools",
    help: "Those that it may use without asking. Press Enter after each.",
  },
  requiredTools: {
    ...toolList,
    label: "Required tools",
    help: "A runtime that lacks one does not select the skill.",
  },
  optionalTools: { ...toolList, label: "Optional tools" },
  maxToolCalls: {
    kind: "count",
    label: "Most tool calls",
    placeholder: "No limit",
    input: z.int().min(1).nullable().optional(),
    stored: z.int().optional(),
  },
  dependsOn: {
    kind: "words",
    label: "Depends on",
    help: "Skills that are selected with it, such as pdf or pdf@^2.",
    input: z.array(reference).max(256).optional(),
    stored: strings,
  },
} as const satisfies Record<string, AuthoredField>;

/** Under `triggers`, both in the API and in `agents/skillplane.yaml`. */
export const triggerFields = {
  examples: {
    ...lineList,
    label: "Example messages",
    help: "Messages that should select the skill, one a line.",
  },
  counterExamples: { ...lineList, label: "Counter-examples", help: "Messages that should not." },
  phrases: {
    ...lineList,
    label: "Key phrases",
    help: "Phrases that point to the skill wherever they occur.",
  },
  glossary: {
    kind: "terms",
    label: "Glossary",
    help: "Your own words, as in QBR = quarterly business review, one a line. They apply to all skills.",
    input: z
      .record(glossaryTerm, glossaryMeaning, {
        error: ({ code }) => (code === "invalid_key" ? TERM_RULE : undefined),
      })
      .refine(
        (entries) => Object.keys(entries).length <= limits.glossaryTermsPerSkill,
        `must have at most ${limits.glossaryTermsPerSkill} terms`,
      )
      .optional()
      .describe("What each term means. Left out, the glossary stays as it is."),
    stored: z.record(z.string(), z.string()).optional(),
  },
  threshold: {
    kind: "number",
    label: "Threshold",
    placeholder: "1",
    input: z.number().positive().nullable().optional().describe("Null removes it."),
    stored: z.number().positive().optional(),
  },
} as const satisfies Record<string, AuthoredField>;

export function fieldsIn<Name extends string>(
  table: Record<Name, AuthoredField>,
): [Name, AuthoredField][] {
  return Object.entries(table) as [Name, AuthoredField][];
}

/** The `input` or the `stored` schema of each field, as the shape of a zod object. */
export function shapeOf<
  Table extends Record<string, AuthoredField>,
  Side extends "input" | "stored",
>(table: Table, side: Side): { -readonly [Name in keyof Table]: Table[Name][Side] } {
  return Object.fromEntries(fieldsIn(table).map(([name, field]) => [name, field[side]])) as never;
}

/** What each term means. */
export type Glossary = Record<string, string>;

/** The skill that holds the terms which belong to no one skill. It has no instructions to follow. */
export const SHARED_GLOSSARY = "tenant-glossary";

/** A glossary as people read it: `QBR = quarterly business review`. */
export function termLines(glossary: Glossary = {}): string[] {
  return Object.entries(glossary)
    .map(([term, meaning]) => `${term} = ${meaning.replace(/\s+/g, " ")}`)
    .sort((a, b) => a.localeCompare(b, "en"));
}
