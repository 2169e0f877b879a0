import type { AlsoFiring } from "./impact-results.ts";
import type { DraftingProgress } from "./jobs.ts";
import type { CaseResult, ScenarioResult } from "./scenarios.ts";
import { withoutExamples } from "./without-examples.ts";

type Compared = Pick<CaseResult, "outcome" | "leader" | "withoutExample"> & {
  verdict: string;
  scenario?: CaseResult["scenario"] | undefined;
};

/** What a regression or a fix consists of, such as "loaded to offered, first place lost to pdf". */
export function whatChanged(change: { before: Compared; after: Compared }): string {
  const bare = changeWithoutExample(change);
  if (!bare) return differenceIn(change);
  return `without its ${kindOfExample(change.after)}, ${differenceIn(bare)}`;
}

/** The result that explains a change: the one without the example, if only that changed. */
export function decidingResult<Result extends Compared>(change: {
  before: Result;
  after: Result;
}): Result | ScenarioResult {
  return changeWithoutExample(change)?.after ?? change.after;
}

/** The words that reports put beside a result that has `savedByExample`. */
export function savedByExampleMark(result: Pick<Compared, "scenario">): string {
  return `saved by its ${kindOfExample(result)}`;
}

function kindOfExample({ scenario }: Pick<Compared, "scenario">): string {
  return scenario?.kind === "selection" && !scenario.shouldSelect ? "counter-example" : "example";
}

function changeWithoutExample(change: {
  before: Compared;
  after: Compared;
}): { before: Compared; after: ScenarioResult } | undefined {
  return differenceIn(change) === "" ? withoutExamples(change) : undefined;
}

function differenceIn({ before, after }: { before: Compared; after: Compared }): string {
  const was = before.outcome ?? before.verdict;
  const is = after.outcome ?? after.verdict;
  const isWanted = after.scenario?.kind === "selection" && after.scenario.shouldSelect;
  const wasFirst = isWanted && before.verdict === "pass" && before.leader === undefined;
  const parts = [
    was !== is && `${was} to ${is}`,
    wasFirst && after.leader && `first place lost to ${after.leader.name}`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** Names the scorer of a stored result. 0.1.0 had one scorer, and did not record it. */
export function scorerName({ scorer, reported }: { scorer?: string; reported?: boolean }): string {
  return scorer ?? (reported ? "a client" : "Skillplane 0.1.0");
}

/** Follows a skill's name, as in "helper now also fires on 3 of 4 messages meant for other skills". */
export function extentOfFiring({ results, outOf }: AlsoFiring): string {
  const messages = outOf === 1 ? "message" : "messages";
  return `now also fires on ${results.length} of ${outOf} ${messages} meant for other skills`;
}

/** As in "Drafted 12 of 40 skills (3 reused, 1 failed), with 14000 of 50000 tokens". */
export function draftingStatus(progress: DraftingProgress, tokens: number): string {
  const { skills, drafted, reused, failed, budget } = progress;
  const asides = [reused > 0 && `${reused} reused`, failed > 0 && `${failed} failed`].filter(
    Boolean,
  );
  const aside = asides.length > 0 ? ` (${asides.join(", ")})` : "";
  return `Drafted ${drafted} of ${skills} skills${aside}, with ${tokens} of ${budget} tokens`;
}
