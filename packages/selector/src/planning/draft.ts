import { Problem, parseTool } from "@skillplane/contracts";
import { type ParsedQuery, parseQuery } from "../query/query.ts";
import type { Ranking } from "../ranking/ranking.ts";
import type { Match } from "../ranking/types.ts";
import type { ChosenSkill, LoadedSkill, PlanRequest, PlanSource, SkillCard } from "./types.ts";

const DISABLED = "it is disabled";
export const RULED_OUT = "the message rules it out";

/** Enough for the default budgets, and for the list of those considered. */
const LEAST_LEADERS = 10;

/** A choice in the making: the skills taken so far, and the rules that every stage shares. */
export class Draft {
  readonly source: PlanSource;
  readonly request: PlanRequest;
  /** Absent unless the mode is `auto`. */
  readonly ranking: Ranking<LoadedSkill> | undefined;
  readonly query: ParsedQuery;
  /** The best matches, with those that no score could select. */
  readonly leaders: Match<LoadedSkill>[];
  /** The best matches that could be selected. */
  readonly eligible: Match<LoadedSkill>[];
  readonly chosen = new Map<string, ChosenSkill>();
  readonly warnings = new Set<string>();
  readonly #tools: ReadonlySet<string> | undefined;

  constructor(source: PlanSource, request: PlanRequest) {
    this.source = source;
    this.request = request;
    this.query = parseQuery(request);
    this.#tools = request.tools && new Set(request.tools.map(toolName));

    const { view, vectors, model } = source;
    const competes = (skill: LoadedSkill): boolean => this.obstacle(skill) === undefined;
    this.ranking =
      request.mode === "auto" ? view.rank(this.query, { vectors, model, competes }) : undefined;
    const count = Math.max(LEAST_LEADERS, request.budget.skills + request.budget.shortlist);
    this.leaders = this.ranking?.top(count) ?? [];
    this.eligible = this.leaders.every(({ skill }) => competes(skill))
      ? this.leaders
      : (this.ranking?.top(count, competes) ?? []);
  }

  get isFull(): boolean {
    return this.chosen.size >= this.request.budget.skills;
  }

  /** Resolves a reference, or warns why the skill in this role cannot be used. */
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

  /** Why no score can select this skill, if that is so. */
  obstacle(skill: SkillCard): string | undefined {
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
