import type { SelectedSkill, SelectionPlan } from "@skillplane/contracts";
import {
  loadedSection,
  othersSection,
  shortlistLines,
  summarySection,
} from "../prompt/sections.ts";
import { compareNames } from "../text/order.ts";
import type { Choice, ChosenSkill, PlanRequest, PromptParts, SkillCard } from "./types.ts";

/** Undefined if the content is not at hand. The prompt then gives only the skill's summary. */
type ContentLookup = (skill: SkillCard) => string | undefined;

interface PromptEntry {
  chosen: ChosenSkill;
  section: string;
  loaded: boolean;
}

export interface Assembled {
  plan: SelectionPlan;
  parts: PromptParts;
}

/** Fits the chosen skills' content into the budget, and writes the reply and its prompt. */
export function assemble(
  choice: Choice,
  request: PlanRequest,
  scorer: string,
  contentOf: ContentLookup,
): Assembled {
  const placed = place(choice.chosen, request.budget.characters, contentOf);
  const ordered = inPromptOrder(
    placed.map(({ chosen: { skill }, section }) => ({ name: skill.name, ref: skill.ref, section })),
    request.kept,
  );
  const parts = {
    prompt: [...ordered.map(({ section }) => section), othersSection(choice.others)],
    shortlistPrompt: shortlistLines(choice.shortlist.map(({ skill }) => skill)),
  };
  const plan = {
    selected: placed.map(describe),
    shortlist: choice.shortlist.map(({ skill: { name, ref, summary }, confidence }) => ({
      name,
      ref,
      summary,
      confidence,
    })),
    shortlistPrompt: concatenate(parts.shortlistPrompt),
    considered: choice.considered,
    explained: choice.explained,
    glossary: choice.glossary,
    prompt: concatenate(parts.prompt),
    warnings: choice.warnings,
    scorer,
  };
  return { plan, parts };
}

/** Quicker than `join`, since V8 does not copy strings joined by `+` until they are read. */
function concatenate(texts: string[]): string {
  return texts.reduce((whole, text) => whole + text, "");
}

/** Every skill gets its summary. What room is left goes to content, the first chosen first. */
function place(skills: ChosenSkill[], characters: number, contentOf: ContentLookup): PromptEntry[] {
  const placed = skills.map((chosen) => ({
    chosen,
    section: summarySection(chosen.skill),
    loaded: false,
  }));
  let room = placed.reduce((left, { section }) => left - section.length, characters);
  return placed.map((short) => {
    const { chosen } = short;
    const content = contentOf(chosen.skill);
    if (content === undefined) return short;
    const section = loadedSection(chosen.skill, content);
    const growth = section.length - short.section.length;
    if (growth > room) return short;
    room -= growth;
    return { chosen, section, loaded: true };
  });
}

/**
 * The order of skills in a prompt. It is by name and not by score, so that the same versions give
 * the same bytes. Those `kept` from a session's last prompt stay first, for the model's prompt
 * cache.
 */
export function inPromptOrder<S extends { name: string; ref: string }>(
  skills: readonly S[],
  kept: readonly string[],
): S[] {
  const placeOf = ({ ref }: S): number => (kept.includes(ref) ? kept.indexOf(ref) : kept.length);
  return skills.toSorted((a, b) => placeOf(a) - placeOf(b) || compareNames(a, b));
}

function describe({ chosen, loaded }: PromptEntry): SelectedSkill {
  const { skill, via, score, confidence, reasons, neededBy } = chosen;
  const { name, ref, summary, allowedTools, requiredTools, optionalTools, maxToolCalls } = skill;
  return {
    name,
    ref,
    via,
    score,
    confidence,
    reasons,
    summary,
    loaded,
    neededBy,
    allowedTools,
    requiredTools,
    optionalTools,
    maxToolCalls,
  };
}
