import type {
  ConsideredSkill,
  Problem,
  Reason,
  SelectedSkill,
  SelectionPlan,
  TurnRequest,
  VersionFields,
} from "@skillplane/contracts";
import type { Model } from "../confidence/model.ts";
import type { VectorLookup } from "../meaning/vectors.ts";
import type { Query } from "../query/query.ts";
import type { View } from "../scoring/types.ts";

/** One version of a skill, without its content. */
export interface SkillCard extends VersionFields {
  name: string;
  ref: string;
  /** The paths of the files beside `SKILL.md`. */
  files: readonly string[];
}

export interface LoadedSkill extends SkillCard {
  content: string;
}

/** The skills that one selection chooses among. */
export interface PlanSource {
  /** The versions that are scored. */
  view: View<LoadedSkill>;
  /** The version that a reference stands for, or why it cannot be used. */
  resolve(reference: string): SkillCard | Problem;
  /** The view's skills in order of name. */
  byName(): Iterable<SkillCard>;
  /** The content of a version that is not in the view, if it is at hand. */
  contentOf?: ((skill: SkillCard) => string | undefined) | undefined;
  /** With these the scorer is the hybrid one. Without them it goes by words alone. */
  vectors?: VectorLookup | undefined;
  /** In place of the fitted one, to cross-validate a fit. */
  model?: Model | undefined;
}

/** A catalogue in which each substitute replaces the skill of its name, or is added. */
export type SourceWith = (substitutes: readonly LoadedSkill[]) => PlanSource;

export interface PlanRequest extends TurnRequest, Query {
  explain: readonly string[];
}

export interface ChosenSkill {
  skill: SkillCard;
  via: SelectedSkill["via"];
  score: number;
  confidence: number;
  reasons: Reason[];
  neededBy?: string;
}

/** A plan's two prompts, in the parts that recur from one selection to the next. */
export type PromptParts = Record<"prompt" | "shortlistPrompt", string[]>;

export interface RankedSkill {
  name: string;
  score: number;
}

/** Which skills a message gets, before their content is read. */
export interface Choice {
  chosen: ChosenSkill[];
  shortlist: { skill: SkillCard; confidence: number }[];
  /** The ten best matches that could be selected. */
  ranked: RankedSkill[];
  /** The skills to list for the model, should the choice be a miss. */
  others: SkillCard[];
  considered: ConsideredSkill[];
  explained: SelectionPlan["explained"];
  warnings: string[];
}
