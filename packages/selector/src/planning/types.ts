import type {
  ConsideredSkill,
  Problem,
  Reason,
  SelectedSkill,
  SelectionPlan,
  TurnRequest,
  VersionFields,
} from "@skillplane/contracts";
import type { Query } from "../query/query.ts";
import type { RankOptions } from "../ranking/types.ts";
import type { View } from "../scoring/view.ts";

/** One version of a skill, without its content. */
export interface SkillCard extends VersionFields {
  name: string;
  ref: string;
  /** The paths of the files beside `SKILL.md`. */
  files: readonly string[];
  /** It was rejected, or still lacks approvals. Only a request that names it may have it. */
  unapproved?: boolean;
}

export interface LoadedSkill extends SkillCard {
  content: string;
}

/** The skills that one selection chooses among. */
export interface PlanSource extends Pick<RankOptions<LoadedSkill>, "vectors" | "model"> {
  /** The versions that are scored. */
  view: View<LoadedSkill>;
  /** The version that a reference stands for, or why it cannot be used. */
  resolve(reference: string): SkillCard | Problem;
  /** The view's skills in order of name. */
  byName(): Iterable<SkillCard>;
  /** The content of a version that is not in the view, if it is at hand. */
  contentOf?: ((skill: SkillCard) => string | undefined) | undefined;
}

/** Gives the catalogue with these versions added, each replacing any skill of its name. */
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

/** A plan's two prompts as lists of pieces, so that a server can cache each piece's JSON. */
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
  /** The skills to list by name and summary, in case the right one was not chosen. */
  others: SkillCard[];
  considered: ConsideredSkill[];
  explained: SelectionPlan["explained"];
  glossary: SelectionPlan["glossary"];
  warnings: string[];
}
