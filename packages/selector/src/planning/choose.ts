import { Problem } from "@skillplane/contracts";
import { addCarried } from "./carried.ts";
import { addDependencies } from "./dependencies.ts";
import { Draft } from "./draft.ts";
import { addNamed } from "./named.ts";
import { listOthers } from "./others.ts";
import { addScored, CONSIDERED, type Contest, whyNot } from "./scored.ts";
import type { Choice, PlanRequest, PlanSource } from "./types.ts";

type Explanation = NonNullable<Choice["explained"]>[number];

/** Chooses explicit skills, then pinned, scored and carried ones, then their dependencies. */
export function choose(source: PlanSource, request: PlanRequest): Choice {
  const draft = new Draft(source, request);
  const isOff = request.mode === "off";
  const contest = isOff ? chooseNothing(draft) : chooseInOrder(draft);

  const considered = contest.leaders
    .filter(({ skill }) => !draft.chosen.has(skill.name))
    .slice(0, CONSIDERED)
    .map((match) => ({
      name: match.skill.name,
      score: match.score,
      confidence: match.confidence,
      why: whyNot(draft, match, contest),
    }));
  const shortlist = contest.leaders
    .filter(
      ({ skill, score }) => score > 0.5 && !draft.chosen.has(skill.name) && !draft.obstacle(skill),
    )
    .slice(0, request.budget.shortlist)
    .map(({ skill: { name, ref, summary }, confidence }) => ({ name, ref, summary, confidence }));
  const explained = request.explain
    .map((name) => explain(draft, name, contest))
    .map((one) =>
      shortlist.some(({ name }) => name === one.name)
        ? { ...one, outcome: "offered" as const }
        : one,
    );
  return {
    chosen: [...draft.chosen.values()],
    shortlist,
    ranked: contest.leaders.map(({ skill, score }) => ({ name: skill.name, score })),
    others: isOff ? [] : listOthers(draft),
    considered,
    explained: explained.length > 0 ? explained : undefined,
    warnings: [...draft.warnings],
  };
}

function chooseInOrder(draft: Draft): Contest {
  addNamed(draft);
  const contest = addScored(draft);
  addCarried(draft);
  addDependencies(draft);
  return contest;
}

function chooseNothing(draft: Draft): Contest {
  for (const reference of draft.request.explicit) {
    draft.leaveOut("explicit skill", reference, "the mode is off");
  }
  return { leaders: [], best: undefined };
}

function explain(draft: Draft, name: string, contest: Contest): Explanation {
  const chosen = draft.chosen.get(name);
  if (chosen) {
    const { score, confidence, reasons, via } = chosen;
    return {
      name,
      selected: true,
      outcome: "loaded",
      score,
      confidence,
      reasons,
      why: `selected as ${via}`,
    };
  }
  const match = draft.ranking?.of(name);
  if (match) {
    const why = whyNot(draft, match, contest);
    return {
      name,
      selected: false,
      outcome: "missed",
      score: match.score,
      confidence: match.confidence,
      reasons: match.reasons(),
      why,
    };
  }
  return {
    name,
    selected: false,
    outcome: "missed",
    score: 0,
    confidence: 0,
    reasons: [],
    why: whyUnscored(draft, name),
  };
}

function whyUnscored(draft: Draft, name: string): string {
  const skill = draft.source.resolve(name);
  if (skill instanceof Problem) return skill.message;
  const { mode } = draft.request;
  return mode === "auto" ? "it is not among the scored skills" : `mode ${mode} scores no skill`;
}
