import type { RunCase } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { SkillLink } from "../ui/links.tsx";
import { expectationOf } from "./describe.ts";

interface CaseOutcomeProps {
  of: Pick<RunCase, "scenario" | "outcome" | "wonInstead" | "verdict">;
}

/** What a scenario expects and what happened, as in "should select, but was missed: pdf won". */
export function CaseOutcome({ of: result }: CaseOutcomeProps): ReactNode {
  const { scenario, outcome, wonInstead, verdict } = result;
  if (!scenario) return null;
  const isWanted = scenario.kind === "selection" && scenario.shouldSelect;
  const winner = wonInstead ? (
    <>
      <SkillLink to={wonInstead} /> won
    </>
  ) : (
    "no skill loaded"
  );

  return (
    <>
      {expectationOf(scenario)}
      {outcome &&
        `, ${verdict === "fail" ? "but" : "and"} was ${outcome === "offered" ? "only offered" : outcome}`}
      {isWanted && outcome && outcome !== "loaded" && <>: {winner}</>}
    </>
  );
}
