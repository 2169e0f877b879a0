import {
  type Candidate,
  type CaseChange,
  type CaseResult,
  isFromReport,
  messageKey,
} from "@skillplane/contracts";
import { planSelection } from "../planning/plan.ts";
import type { PlanSource } from "../planning/types.ts";
import { compareRuns } from "../scenarios/changes.ts";
import { runScenarios } from "../scenarios/run.ts";
import type { CalibrationEvidence } from "./evidence.ts";
import { NO_SKILL_REQUESTS } from "./no-skill-requests.ts";
import type { PurposeMessage } from "./purpose.ts";

const FROM_REPORT = "(a variant of a reported message)";

/** How a change fares on the messages that stand for the tuned skills' purposes. */
export function effectOnPurpose(
  messages: readonly PurposeMessage[],
  before: PlanSource,
  after: PlanSource,
): NonNullable<Candidate["purpose"]> {
  // One that the change made an example would pass whatever else it did.
  const judging = messages.filter(
    ({ scenario: { skill, message } }) =>
      !after.view.get(skill)?.triggers.examples.includes(message),
  );
  const scenarios = judging.map(({ scenario }) => scenario);
  const [was, is] = [runScenarios(before, scenarios), runScenarios(after, scenarios)];
  const fromReports = judging.filter(({ contrasts }) => isFromReport(contrasts?.result.scenario));
  const reported = new Set(fromReports.map(({ scenario }) => scenario.id));
  const losses = compareRuns(was, is)
    .regressions.filter((change) => isLoaded(change.before) && !isLoaded(change.after))
    .map((change) => (reported.has(change.after.scenario.id) ? withoutMessage(change) : change));
  return {
    total: scenarios.length,
    before: was.filter(isLoaded).length,
    after: is.filter(isLoaded).length,
    losses,
  };
}

/** How often a skill loads, without a change and with it, on requests that need none. */
export function effectOnNoSkill(
  { scenarios }: CalibrationEvidence,
  before: PlanSource,
  after: PlanSource,
): NonNullable<Candidate["noSkill"]> {
  // A catalogue may have a skill for one of these, and a scenario is how its team says so.
  const wanted = new Set(
    scenarios.flatMap((scenario) =>
      scenario.kind === "selection" && scenario.shouldSelect ? messageKey(scenario.message) : [],
    ),
  );
  const rows = NO_SKILL_REQUESTS.filter((message) => !wanted.has(messageKey(message))).map(
    (message) => ({ message, was: firstLoaded(before, message), is: firstLoaded(after, message) }),
  );
  return {
    total: rows.length,
    before: rows.filter(({ was }) => was).length,
    after: rows.filter(({ is }) => is).length,
    loads: rows.flatMap(({ message, was, is }) => (is && !was ? { message, skill: is } : [])),
  };
}

function firstLoaded(source: PlanSource, message: string): string | undefined {
  return planSelection(source, { message }).plan.selected[0]?.name;
}

function isLoaded({ outcome }: CaseResult): boolean {
  return outcome === "loaded";
}

/** A job's result is kept for good, and an end user's words must stay erasable. */
function withoutMessage({ before, after }: CaseChange): CaseChange {
  const scenario = { ...after.scenario, message: FROM_REPORT };
  return { before: { ...before, scenario }, after: { ...after, scenario } };
}
