import type { SelectedSkill, SelectionPlan, ShortlistedSkill } from "@skillplane/contracts";
import { shortlistPrompt } from "@skillplane/selector/prompt";
import { CONTEXT_CHARACTERS } from "./protocol.ts";

/** A plan, and how a model with no `load_skill` tool gets at its skills. */
export interface HookSelection {
  plan: SelectionPlan;
  /** Where a selected skill's instructions and files are. */
  whereIs(skill: SelectedSkill): string;
  /** Tells how to load any of these. */
  howToLoad(shortlist: readonly ShortlistedSkill[]): string;
}

/** Leaves 1,000 characters for the lines that say where each skill is, and for a brief shortlist. */
export const BUDGET = { characters: CONTEXT_CHARACTERS - 1000 };

const INTRODUCTION = "These skills from the team's registry apply to this request.\n";
const SUMMARY_LENGTHS = [Number.POSITIVE_INFINITY, 300, 100];

/** The text to add to a turn. It is empty when no skill is selected or offered. */
export function contextOf(selection: HookSelection): string {
  const selected = selectedPart(selection);
  return selected + shortlistPart(selection, CONTEXT_CHARACTERS - selected.length);
}

function selectedPart({ plan, whereIs }: HookSelection): string {
  if (plan.selected.length === 0) return "";
  const places = plan.selected.map((skill) => `${skill.name}: ${whereIs(skill)}\n`).join("");
  const whole = INTRODUCTION + plan.prompt + places;
  // Summaries and lists of files are given whatever the budget, and can pass it by themselves.
  if (whole.length <= CONTEXT_CHARACTERS) return whole;
  return (INTRODUCTION + places).slice(0, CONTEXT_CHARACTERS);
}

/** To fit the room, the summaries are cut first, and then the least likely skills are left out. */
function shortlistPart({ plan, howToLoad }: HookSelection, room: number): string {
  for (let count = plan.shortlist.length; count > 0; count--) {
    for (const length of SUMMARY_LENGTHS) {
      const skills = plan.shortlist
        .slice(0, count)
        .map((skill) => ({ ...skill, summary: cut(skill.summary, length) }));
      const offer = shortlistPrompt(skills, howToLoad(skills));
      if (offer.length <= room) return offer;
    }
  }
  return "";
}

function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).toWellFormed()}…`;
}
