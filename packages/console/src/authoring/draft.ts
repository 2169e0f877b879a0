import type { InputOf } from "../api/hooks.ts";
import type { Skill } from "../skill/skill.ts";

/** A skill as its form holds it. Messages and phrases are one a line. */
export interface Draft {
  name: string;
  summary: string;
  /** Empty while it is the summary, which it then follows. */
  description: string;
  category: string;
  owner: string;
  tags: string[];
  content: string;
  requiredTools: string[];
  optionalTools: string[];
  allowedTools: string[];
  dependsOn: string[];
  maxToolCalls: number | string;
  implicit: boolean;
  examples: string;
  counterExamples: string;
  phrases: string;
  threshold: number | string;
}

export const EMPTY_DRAFT: Draft = {
  name: "",
  summary: "",
  description: "",
  category: "",
  owner: "",
  tags: [],
  content: "",
  requiredTools: [],
  optionalTools: [],
  allowedTools: [],
  dependsOn: [],
  maxToolCalls: "",
  implicit: true,
  examples: "",
  counterExamples: "",
  phrases: "",
  threshold: "",
};

export function draftOf(skill: Skill): Draft {
  const { name, summary, tags, content, implicit, triggers } = skill;
  const { requiredTools, optionalTools, allowedTools, dependsOn } = skill;
  return {
    name,
    summary,
    tags,
    content,
    implicit,
    requiredTools,
    optionalTools,
    allowedTools,
    dependsOn,
    description: skill.description === summary ? "" : skill.description,
    category: skill.category ?? "",
    owner: skill.owner ?? "",
    maxToolCalls: skill.maxToolCalls ?? "",
    examples: triggers.examples.map(oneLine).join("\n"),
    counterExamples: triggers.counterExamples.map(oneLine).join("\n"),
    phrases: triggers.phrases.map(oneLine).join("\n"),
    threshold: triggers.threshold ?? "",
  };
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

function fieldsOf({
  name,
  examples,
  counterExamples,
  phrases,
  threshold,
  ...draft
}: Draft): Fields {
  return {
    ...draft,
    summary: draft.summary.trim(),
    description: draft.description.trim() || draft.summary.trim(),
    category: draft.category.trim() || null,
    owner: draft.owner.trim() || null,
    maxToolCalls: Number(draft.maxToolCalls) || null,
    triggers: {
      examples: linesOf(examples),
      counterExamples: linesOf(counterExamples),
      phrases: linesOf(phrases),
      threshold: Number(threshold) || null,
    },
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
