import {
  type AuthoredField,
  fieldsIn,
  frontmatterFields,
  type Glossary,
  type SkillWithContent,
  termLines,
  triggerFields,
} from "@skillplane/contracts";
import type { InputOf } from "../api/hooks.ts";

const tables = { ...frontmatterFields, ...triggerFields };
export type FieldName = keyof typeof tables;

/** What the input of each kind of field holds. An empty number is "". */
interface FormValues {
  tools: string[];
  words: string[];
  lines: string;
  terms: string;
  count: number | string;
  number: number | string;
}

type TableValues = { [Name in FieldName]: FormValues[(typeof tables)[Name]["kind"]] };

/** A skill as its form holds it. */
export interface Draft extends TableValues {
  name: string;
  summary: string;
  /** Empty while it is the same as the summary, so that it follows edits of the summary. */
  description: string;
  category: string;
  owner: string;
  tags: string[];
  content: string;
  implicit: boolean;
}

export const EMPTY_DRAFT: Draft = {
  name: "",
  summary: "",
  description: "",
  category: "",
  owner: "",
  tags: [],
  content: "",
  implicit: true,
  ...toForm({}),
};

export function draftOf(skill: SkillWithContent): Draft {
  const { name, summary, tags, content, implicit } = skill;
  return {
    name,
    summary,
    tags,
    content,
    implicit,
    description: skill.description === summary ? "" : skill.description,
    category: skill.category ?? "",
    owner: skill.owner ?? "",
    ...toForm({ ...skill, ...skill.triggers }),
  };
}

function toForm(values: Partial<Record<FieldName, string[] | Glossary | number>>): TableValues {
  const entries = fieldsIn(tables).map(([name, { kind }]) => {
    const value = values[name];
    if (kind === "count" || kind === "number") return [name, value ?? ""];
    if (kind === "terms") return [name, termLines(value as Glossary).join("\n")];
    const items = Array.isArray(value) ? value : [];
    return [name, kind === "lines" ? items.map(oneLine).join("\n") : items];
  });
  return Object.fromEntries(entries);
}

function fromForm(table: Record<string, AuthoredField>, draft: Draft): object {
  const entries = fieldsIn(table).map(([name, { kind }]) => {
    const value = draft[name as FieldName];
    if (kind === "count" || kind === "number") return [name, Number(value) || null];
    if (kind === "terms") return [name, Object.fromEntries(linesOf(String(value)).map(termOf))];
    return [name, typeof value === "string" ? linesOf(value) : value];
  });
  return Object.fromEntries(entries);
}

/** A line with no `=` gets an empty meaning, which the server refuses by the term's name. */
function termOf(line: string): [term: string, meaning: string] {
  const [term = "", ...meaning] = line.split("=");
  return [term.trim(), meaning.join("=").trim()];
}

function oneLine(text: string): string {
  return text.replaceAll(/\r?\n/g, " ");
}

export function linesOf(text: string): string[] {
  return [
    ...new Set(
      text
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
    ),
  ];
}

type Fields = Omit<InputOf<"createSkill">, "name">;

function fieldsOf(draft: Draft): Fields {
  return {
    summary: draft.summary.trim(),
    description: draft.description.trim() || draft.summary.trim(),
    category: draft.category.trim() || null,
    owner: draft.owner.trim() || null,
    tags: draft.tags,
    content: draft.content,
    implicit: draft.implicit,
    ...fromForm(frontmatterFields, draft),
    triggers: fromForm(triggerFields, draft),
  };
}

/** Only what differs is saved, so that the rest of a skill's files stay as they were written. */
export function changesOf(base: Draft, draft: Draft): Partial<Fields> {
  const before: Record<string, unknown> = fieldsOf(base);
  const changed = Object.entries(fieldsOf(draft)).filter(
    ([field, value]) => JSON.stringify(value) !== JSON.stringify(before[field]),
  );
  return Object.fromEntries(changed);
}

/** The changes without the details, which have no bearing on selection. */
export function previewOf(base: Draft, draft: Draft): InputOf<"previewDraft"> {
  const { description, category, owner, tags, ...files } = changesOf(base, draft);
  return { name: draft.name, ...files };
}

/** The draft's own changes, on top of a newer version. */
export function rebase(draft: Draft, base: Draft, newer: Draft): Draft {
  const mine = Object.entries(draft).filter(
    ([field, value]) => JSON.stringify(value) !== JSON.stringify(base[field as keyof Draft]),
  );
  return { ...newer, ...Object.fromEntries(mine) };
}
