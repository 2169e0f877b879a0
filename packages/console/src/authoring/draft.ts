import {
  type AuthoredField,
  type FieldKind,
  fieldsIn,
  frontmatterFields,
  type Glossary,
  isSummaryCut,
  limits,
  type SkillWithContent,
  termLines,
  triggerFields,
} from "@skillplane/contracts";
import type { InputOf } from "../api/hooks.ts";
import { isSame } from "../merging/merge.ts";
import { counted } from "../ui/format.tsx";

const tables = { ...frontmatterFields, ...triggerFields };
export type FieldName = keyof typeof tables;

export function kindOf(field: string): FieldKind | undefined {
  return tables[field as FieldName]?.kind;
}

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

export interface DraftProps {
  /** The skill that the draft is an edit of, unless it is new. */
  base?: SkillWithContent;
  draft: Draft;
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

type SavedValues = Partial<Record<FieldName, string[] | Glossary | number>>;

function toForm(values: SavedValues): TableValues {
  const entries = fieldsIn(tables).map(([name, { kind }]) => {
    const value = values[name];
    if (kind === "count" || kind === "number") return [name, value ?? ""];
    if (kind === "terms") return [name, termLines(value as Glossary).join("\n")];
    const items = Array.isArray(value) ? value : [];
    return [name, kind === "lines" ? items.map(oneLine).join("\n") : items];
  });
  return Object.fromEntries(entries);
}

function fromForm(
  table: Record<string, AuthoredField>,
  draft: Draft,
  saved: SavedValues = {},
): object {
  const entries = fieldsIn(table).map(([name, { kind }]) => {
    const value = draft[name as FieldName];
    if (kind === "count" || kind === "number") return [name, value === "" ? null : Number(value)];
    if (kind === "terms") return [name, Object.fromEntries(linesOf(String(value)).map(termOf))];
    if (kind === "lines")
      return [name, itemsOf(String(value), saved[name as FieldName] as string[])];
    return [name, value];
  });
  return Object.fromEntries(entries);
}

/** A line with no `=` gets an empty meaning, which the server refuses by the term's name. */
export function termOf(line: string): [term: string, meaning: string] {
  const [term = "", ...meaning] = line.split("=");
  return [term.trim(), meaning.join("=").trim()];
}

/** The form shows an item of several lines on one. Unless it was edited, it keeps its breaks. */
function itemsOf(text: string, saved: string[] = []): string[] {
  const written = new Map(saved.map((item) => [oneLine(item), item]));
  return linesOf(text).map((line) => written.get(line) ?? line);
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

type Fields = Partial<InputOf<"createSkill">>;

function fieldsOf(draft: Draft, base: SkillWithContent | undefined): Fields {
  return {
    summary: draft.summary.trim(),
    description: draft.description.trim() || draft.summary.trim(),
    category: draft.category.trim() || null,
    owner: draft.owner.trim() || null,
    tags: draft.tags,
    content: draft.content,
    implicit: draft.implicit,
    ...fromForm(frontmatterFields, draft),
    triggers: fromForm(triggerFields, draft, base?.triggers),
  };
}

/** Only what differs is saved, so that the rest of a skill's files stay as they were written. */
export function changesOf(base: SkillWithContent | undefined, draft: Draft): Fields {
  const before: Record<string, unknown> = fieldsOf(base ? draftOf(base) : EMPTY_DRAFT, base);
  const changed = Object.entries(fieldsOf(draft, base)).filter(
    ([field, value]) => !isSame(value, before[field]),
  );
  return Object.fromEntries(changed);
}

export function isChanged(base: SkillWithContent, draft: Draft): boolean {
  return Object.keys(changesOf(base, draft)).length > 0;
}

/** The changes without the details, which have no bearing on selection. */
export function previewOf(
  base: SkillWithContent | undefined,
  draft: Draft,
): InputOf<"previewDraft"> {
  const { description, category, owner, tags, ...files } = changesOf(base, draft);
  const summary = files.summary && [...files.summary].slice(0, limits.summaryCharacters).join("");
  return { name: draft.name, ...files, summary };
}

/** No limit applies if the summary is only the start of a longer description in `SKILL.md`. */
export function summaryProblem(
  base: SkillWithContent | undefined,
  draft: Draft,
): string | undefined {
  const excess = [...draft.summary.trim()].length - limits.summaryCharacters;
  if (excess <= 0 || (base && isSummaryCut(base))) return undefined;
  return `The summary is ${counted(excess, "character")} too long.`;
}
