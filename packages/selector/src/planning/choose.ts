import { type ExplainedSkill, Problem } from "@skillplane/contracts";
import type { Match } from "../ranking/types.ts";
import { addCarried } from "./carried.ts";
import { addDependencies } from "./dependencies.ts";
import { addNamed } from "./named.ts";
import { listOthers } from "./others.ts";
import { PlanBuilder } from "./plan-builder.ts";
import { addScored, whyNot } from "./scored.ts";
import { shortlistOf } from "./shortlist.ts";
import type { Choice, LoadedSkill, PlanRequest, PlanSource } from "./types.ts";

const CONSIDERED = 5;
const RANKED = 10;

/** Chooses explicit skills, then pinned, scored and carried ones, then their dependencies. */
export function choose(source: PlanSource, request: PlanRequest): Choice {
  const builder = new PlanBuilder(source, request);
  const isOff = request.mode === "off";
  if (isOff) {
    for (const name of request.explicit)
      builder.leaveOut("explicit skill", name, "the mode is off");
  } else {
    addNamed(builder);
    addScored(builder);
    addCarried(builder);
    addDependencies(builder);
  }

  const shortlist = shortlistOf(builder);
  const offered = new Set(shortlist.map(({ skill }) => skill.name));
  const considered = builder.topMatches
    .filter(({ skill }) => !builder.chosen.has(skill.name))
    .slice(0, CONSIDERED)
    .map((match) => ({
      name: match.skill.name,
      score: match.score,
      confidence: match.confidence,
      why: whyNotLoaded(builder, match, offered),
    }));
  const explained = request.explain.map((name) => explain(builder, name, offered));
  return {
    chosen: [...builder.chosen.values()],
    shortlist,
    ranked: builder.eligible
      .slice(0, RANKED)
      .map(({ skill, score }) => ({ name: skill.name, score })),
    others: isOff ? [] : listOthers(builder),
    considered,
    explained: explained.length > 0 ? explained : undefined,
    glossary: builder.ranking?.glossary.length ? builder.ranking.glossary : undefined,
    warnings: [...builder.warnings],
  };
}

function explain(builder: PlanBuilder, name: string, offered: ReadonlySet<string>): ExplainedSkill {
  const chosen = builder.chosen.get(name);
  if (chosen) {
    const { score, confidence, reasons, via } = chosen;
    const why = `selected as ${via}`;
    return { name, selected: true, outcome: "loaded", score, confidence, reasons, why };
  }
  const match = builder.ranking?.of(name);
  return {
    name,
    selected: false,
    outcome: offered.has(name) ? "offered" : "missed",
    score: match?.score ?? 0,
    confidence: match?.confidence ?? 0,
    reasons: match?.reasons() ?? [],
    why: match ? whyNotLoaded(builder, match, offered) : whyUnscored(builder, name),
  };
}

function whyNotLoaded(
  builder: PlanBuilder,
  match: Match<LoadedSkill>,
  offered: ReadonlySet<string>,
): string {
  const why = whyNot(builder, match);
  return offered.has(match.skill.name) ? `${why}, so it is only offered` : why;
}

function whyUnscored(builder: PlanBuilder, name: string): string {
  const skill = builder.source.resolve(name);
  if (skill instanceof Problem) return skill.message;
  const { mode } = builder.request;
  return mode === "auto" ? "it is not among the scored skills" : `mode ${mode} scores no skill`;
}
