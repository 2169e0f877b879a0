import type {
  ConsideredSkill,
  Problem,
  Reason,
  SelectedSkill,
  SelectionPlan,
  TurnRequest,
  VersionFields,
} from "@skillplane/contracts";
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
}

/** A catalogue in which each substitute replaces the skill of its name, or is added. */
export type SourceWith = (substitutes: readonly LoadedSkill[]) => PlanSource;

export interface PlanRequest extends TurnRequest {
  message: string;
  explain: readonly string[];
}

export interface ChosenSkill {
  skill: SkillCard;
  via: SelectedSkill["via"];
  score: number;
  reasons: Reason[];
  neededBy?: string;
}

/** Which skills a message gets, before their content is read. */
export interface Choice {
  chosen: ChosenSkill[];
  /** The skills to list for the model, should the choice be a miss. */
  others: SkillCard[];
  considered: ConsideredSkill[];
  explained: SelectionPlan["explained"];
  warnings: string[];
}
