import { type ExplainedSkill, Problem } from "@skillplane/contracts";
import type { Match } from "../ranking/types.ts";
import { addCarried } from "./carried.ts";
import { addDependencies } from "./dependencies.ts";
import { Draft } from "./draft.ts";
import { addNamed } from "./named.ts";
import { listOthers } from "./others.ts";
import { addScored, whyNot } from "./scored.ts";
import { shortlistOf } from "./shortlist.ts";
import type { Choice, LoadedSkill, PlanRequest, PlanSource } from "./types.ts";

const CONSIDERED = 5;
const RANKED = 10;

/** Chooses explicit skills, then pinned, scored and carried ones, then their dependencies. */
export function choose(source: PlanSource, request: PlanRequest): Choice {
  const draft = new Draft(source, request);
  const isOff = request.mode === "off";
  if (isOff) chooseNothing(draft);
  else chooseInOrder(draft);

  const shortlist = shortlistOf(draft);
  const offered = new Set(shortlist.map(({ skill }) => skill.name));
  const considered = draft.leaders
    .filter(({ skill }) => !draft.chosen.has(skill.name))
    .slice(0, CONSIDERED)
    .map((match) => ({
      name: match.skill.name,
      score: match.score,
      confidence: match.confidence,
      why: whyNotLoaded(draft, match, offered),
    }));
  const explained = request.explain.map((name) => explain(draft, name, offered));
  return {
    chosen: [...draft.chosen.values()],
    shortlist,
    ranked: draft.eligible
      .slice(0, RANKED)
      .map(({ skill, score }) => ({ name: skill.name, score })),
    others: isOff ? [] : listOthers(draft),
    considered,
    explained: explained.length > 0 ? explained : undefined,
    warnings: [...draft.warnings],
  };
}

function chooseInOrder(draft: Draft): void {
  addNamed(draft);
  addScored(draft);
  addCarried(draft);
  addDependencies(draft);
}

function chooseNothing(draft: Draft): void {
  for (const reference of draft.request.explicit) {
    draft.leaveOut("explicit skill", reference, "the mode is off");
  }
}

function explain(draft: Draft, name: string, offered: ReadonlySet<string>): ExplainedSkill {
  const chosen = draft.chosen.get(name);
  if (chosen) {
    const { score, confidence, reasons, via } = chosen;
    const why = `selected as ${via}`;
    return { name, selected: true, outcome: "loaded", score, confidence, reasons, why };
  }
  const match = draft.ranking?.of(name);
  return {
    name,
    selected: false,
    outcome: offered.has(name) ? "offered" : "missed",
    score: match?.score ?? 0,
    confidence: match?.confidence ?? 0,
    reasons: match?.reasons() ?? [],
    why: match ? whyNotLoaded(draft, match, offered) : whyUnscored(draft, name),
  };
}

function whyNotLoaded(
  draft: Draft,
  match: Match<LoadedSkill>,
  offered: ReadonlySet<string>,
): string {
  const why = whyNot(draft, match);
  return offered.has(match.skill.name) ? `${why}, so it is only offered` : why;
}

function whyUnscored(draft: Draft, name: string): string {
  const skill = draft.source.resolve(name);
  if (skill instanceof Problem) return skill.message;
  const { mode } = draft.request;
  return mode === "auto" ? "it is not among the scored skills" : `mode ${mode} scores no skill`;
}
