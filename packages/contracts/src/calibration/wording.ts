import type { AlsoFiring } from "./impact-results.ts";
import type { DraftingProgress } from "./jobs.ts";
import type { CaseResult } from "./scenarios.ts";

type Compared = Pick<CaseResult, "outcome" | "leader"> & {
  verdict: string;
  scenario?: CaseResult["scenario"] | undefined;
};

/** What a regression or a fix consists of, such as "loaded to offered, first place lost to pdf". */
export function whatChanged({ before, after }: { before: Compared; after: Compared }): string {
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
