import { Problem, parseTool } from "@skillplane/contracts";
import { type ParsedQuery, parseQuery } from "../query/query.ts";
import type { Ranking } from "../ranking/ranking.ts";
import type { Match } from "../ranking/types.ts";
import { type Mentions, mentionsIn } from "./mentions.ts";
import type { ChosenSkill, LoadedSkill, PlanRequest, PlanSource, SkillCard } from "./types.ts";

const DISABLED = "it is disabled";
export const RULED_OUT = "the message rules it out";

/** The fewest matches to fetch: enough for the default budgets and the `considered` list. */
const LEAST_MATCHES = 10;

/** The state of one selection: the skills chosen so far, and the checks that all steps share. */
export class PlanBuilder {
  readonly source: PlanSource;
  readonly request: PlanRequest;
  /** Absent unless the mode is `auto`. */
  readonly ranking: Ranking<LoadedSkill> | undefined;
  readonly query: ParsedQuery;
  readonly mentions: Mentions;
  /** The best matches, including ineligible ones such as disabled skills. */
  readonly topMatches: Match<LoadedSkill>[];
  /** The best matches that could be selected. */
  readonly eligible: Match<LoadedSkill>[];
  readonly chosen = new Map<string, ChosenSkill>();
  readonly warnings = new Set<string>();
  readonly #tools: ReadonlySet<string> | undefined;

  constructor(source: PlanSource, request: PlanRequest) {
    this.source = source;
    this.request = request;
    this.query = parseQuery(request);
    this.mentions = mentionsIn(this.query, source);
    this.#tools = request.tools && new Set(request.tools.map(toolName));

    const { view, vectors, model } = source;
    const competes = (skill: LoadedSkill): boolean => this.whyIneligible(skill) === undefined;
    this.ranking =
      request.mode === "auto" ? view.rank(this.query, { vectors, model, competes }) : undefined;
    const count = Math.max(LEAST_MATCHES, request.budget.skills + request.budget.shortlist);
    this.topMatches = this.ranking?.top(count) ?? [];
    this.eligible = this.topMatches.every(({ skill }) => competes(skill))
      ? this.topMatches
      : (this.ranking?.top(count, competes) ?? []);
  }

  get isFull(): boolean {
    return this.chosen.size >= this.request.budget.skills;
  }

  /** Resolves a reference, or adds a warning that calls it by its `role`, as in "pinned skill". */
  find(reference: string, role: string): SkillCard | undefined {
    const skill = this.source.resolve(reference);
    if (skill instanceof Problem) {
      this.warnings.add(`The ${role} "${reference}" was left out. ${skill.message}`);
    } else if (this.isDisabled(skill)) {
      this.leaveOut(role, reference, DISABLED);
    } else {
      return skill;
    }
    return undefined;
  }

  leaveOut(role: string, name: string, why: string): void {
    this.warnings.add(`The ${role} "${name}" was left out: ${why}.`);
  }

  add(skill: SkillCard, via: ChosenSkill["via"], neededBy?: string): void {
    const match = this.matchOf(skill);
    const reasons = match?.reasons() ?? [];
    const { score = 0, confidence = 0 } = match ?? {};
    this.chosen.set(skill.name, { skill, via, score, confidence, reasons, neededBy });
  }

  /** The skill's score, unless another of its versions is the one that was scored. */
  matchOf(skill: SkillCard): Match<LoadedSkill> | undefined {
    const match = this.ranking?.of(skill.name);
    return match?.skill.ref === skill.ref ? match : undefined;
  }

  isDisabled(skill: SkillCard): boolean {
    return this.request.disabled.includes(skill.name);
  }

  isRuledOut(skill: SkillCard): boolean {
    return this.query.excluded.has(skill.name);
  }

  /** Says which required tools the runtime lacks, if it listed its tools and lacks any. */
  missingTools(skill: SkillCard): string | undefined {
    const tools = this.#tools;
    if (!tools) return undefined;
    const missing = skill.requiredTools.filter((tool) => !tools.has(toolName(tool)));
    return missing.length > 0 ? `it requires missing tools (${missing.join(", ")})` : undefined;
  }

  /** Why the skill cannot be selected however well it scores, or undefined if it can. */
  whyIneligible(skill: SkillCard): string | undefined {
    if (this.isDisabled(skill)) return DISABLED;
    if (this.isRuledOut(skill)) return RULED_OUT;
    if (!skill.implicit) return "it is selected only when named";
    return this.missingTools(skill);
  }
}

/** `Bash(git log *)` is a use of the tool `bash`. */
function toolName(written: string): string {
  return parseTool(written).name;
}
