import { type SelectionPlan, selectionBudget } from "@skillplane/contracts";
import { scorerOf } from "../confidence/model.ts";
import { assemble } from "./assemble.ts";
import { choose } from "./choose.ts";
import type { PlanRequest, PlanSource, PromptParts, RankedSkill, SkillCard } from "./types.ts";

const DEFAULT_REQUEST: Omit<PlanRequest, "message"> = {
  mode: "auto",
  explicit: [],
  pinned: [],
  carry: [],
  kept: [],
  disabled: [],
  explain: [],
  budget: selectionBudget.parse({}),
};

export interface Selection {
  plan: SelectionPlan;
  parts: PromptParts;
  /** The ten best matches that could be selected. */
  ranked: RankedSkill[];
  /** The selected versions whose content the source lacked. They are given as their summaries. */
  unread: SkillCard[];
}

/** A whole selection. The server, the CLI, the hook, scenarios and `eval` all call this. */
export function planSelection(
  source: PlanSource,
  given: Pick<PlanRequest, "message"> & Partial<PlanRequest>,
): Selection {
  const request = Object.assign({}, DEFAULT_REQUEST, given);
  const choice = choose(source, request);

  const unread: SkillCard[] = [];
  const { plan, parts } = assemble(choice, request, scorerOf(source.vectors), (skill) => {
    const scored = source.view.get(skill.name);
    const content = scored?.ref === skill.ref ? scored.content : source.contentOf?.(skill);
    if (content === undefined) unread.push(skill);
    return content;
  });
  return { plan, parts, ranked: choice.ranked, unread };
}
