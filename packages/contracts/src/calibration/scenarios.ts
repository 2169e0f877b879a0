import { z } from "zod";
import { limits } from "../limits.ts";
import { confidence, scorerId, selectionOutcome } from "../selection/plan.ts";
import { triggers } from "../skills/version.ts";
import { text } from "../values.ts";

export const scenarioText = text.trim().min(1).max(limits.scenarioCharacters);
const modelLabelled = z.boolean().default(false).describe("True when a model wrote the scenario.");

export const selectionCase = z.object({
  kind: z.literal("selection"),
  message: scenarioText,
  shouldSelect: z.boolean(),
  modelLabelled,
});

const renderCase = z.object({
  kind: z.literal("render"),
  variables: z.record(text, z.unknown()),
  expected: scenarioText.describe("Text that the rendered content must contain."),
  modelLabelled,
});

/** A scenario as it is written, before it belongs to a skill. */
export const scenarioInput = z.discriminatedUnion("kind", [selectionCase, renderCase]);
export type ScenarioInput = z.infer<typeof scenarioInput>;

const identity = {
  id: z.string().describe("From the content, less `shouldSelect`: a skill has a message once."),
  skill: z.string(),
};

export const scenario = z.discriminatedUnion("kind", [
  selectionCase.extend({
    ...identity,
    fromReport: z
      .literal(true)
      .optional()
      .describe("Its message is an end user's. No event holds it, and a removal erases it."),
  }),
  renderCase.extend(identity),
]);
export type Scenario = z.infer<typeof scenario>;
export type SelectionScenario = Extract<Scenario, { kind: "selection" }>;

/** The message, or the text that a render must hold. */
export function textOfScenario(one: Scenario): string {
  return one.kind === "selection" ? one.message : one.expected;
}

export function isFromReport(
  one: Scenario | null | undefined,
): one is SelectionScenario & { fromReport: true } {
  return one?.kind === "selection" && one.fromReport === true;
}

export const storedScorer = scorerId.optional().describe("Absent from what 0.1.0 stored.");

/** How a skill fared for a message. A render scenario has none of this. */
export const selectionResult = z.object({
  outcome: selectionOutcome,
  confidence,
  threshold: z
    .number()
    .nullable()
    .optional()
    .describe("The score at which the skill loads, unless that is 1. Null when it opts out."),
  leader: z
    .object({ name: z.string(), score: z.number() })
    .optional()
    .describe("The skill that ranks first, when this one does not."),
  wonInstead: z.string().optional().describe("The first skill selected, when this one was not."),
});

/** How a scenario fared in one run. */
const scenarioResult = z.object({
  verdict: z.enum(["pass", "fail"]),
  ...selectionResult.partial().shape,
  score: z.number().optional().describe("The skill's score for the message."),
  rivals: z.array(z.string()).optional().describe("The other skills selected by their score."),
  why: z.string(),
});
export type ScenarioResult = z.infer<typeof scenarioResult>;

/** Only for a scenario whose message is its skill's example or, if unwanted, counter-example. */
export const ownExampleResult = z.object({
  withoutExample: scenarioResult
    .optional()
    .describe("How it fares without the example or counter-example that equals its message."),
  savedByExample: z.literal(true).optional().describe("It passes, but would fail without that."),
});

export const caseResult = z.object({
  scenario,
  ...scenarioResult.shape,
  ...ownExampleResult.shape,
});
export type CaseResult = z.infer<typeof caseResult>;

const caseChange = z.object({ before: caseResult, after: caseResult });
export type CaseChange = z.infer<typeof caseChange>;

/** The scenarios that fare worse, or better, in the second of two runs. */
export const runChanges = z.object({
  regressions: z.array(caseChange),
  fixes: z.array(caseChange),
});
export type RunChanges = z.infer<typeof runChanges>;

/** Two skills that compete for the same messages. */
export const overlap = z.object({
  skills: z.tuple([z.string(), z.string()]),
  similarity: z.number().describe("From 0 to 1."),
  words: z
    .array(z.string())
    .describe(
      "What they compete on, the weightiest first. Empty when only their meaning is alike.",
    ),
});
export type Overlap = z.infer<typeof overlap>;

const contestedMessage = z.object({
  message: z.string(),
  meantFor: z.string().describe("The skill of the pair that it was taken from."),
  from: z
    .enum(["scenario", "report", "example", "summary", "name"])
    .describe("`report` is a scenario that holds an end user's words."),
  loaded: z.array(z.string()).describe("Those of the pair that it loads, best first."),
});
export type ContestedMessage = z.infer<typeof contestedMessage>;

/** How a pair fares on each other's messages. */
export const contest = z.object({
  tried: z.int().describe("How many of the two skills' messages were tried."),
  contested: z.int().describe("How many of those load the other skill."),
  messages: z.array(contestedMessage).describe("A few of these, scenarios first."),
});
export type Contest = z.infer<typeof contest>;

/** The parts of a skill that a calibration may change. What is absent stays as it is. */
const tunedParts = z.object({
  triggers: triggers.optional(),
  summary: z.string().optional(),
  content: z.string().optional(),
});
export type TunedParts = z.infer<typeof tunedParts>;

const skillChange = z.object({
  skill: z.string(),
  from: z.string().describe("The version that was tuned, as `name@number`."),
  before: tunedParts,
  after: tunedParts,
});
export type SkillChange = z.infer<typeof skillChange>;

/** How many of `total` scenarios pass without a change, and with it. */
const passCounts = z.object({
  total: z.int(),
  before: z.int(),
  after: z.int(),
  loaded: z
    .object({ before: z.int(), after: z.int() })
    .optional()
    .describe("How many of them load a skill that they should select, rather than offer it."),
});
export type PassCounts = z.infer<typeof passCounts>;

/** How many of `total` messages load a skill without a change, and with it. */
const loadCounts = passCounts.omit({ loaded: true });

export const candidate = z.object({
  changes: z.array(skillChange),
  seen: passCounts.describe("Scenarios that the change was made from."),
  unseen: passCounts.describe("Scenarios run against a change that was made without them."),
  losses: z.array(caseChange).describe("Every regression that the candidate causes."),
  purpose: loadCounts
    .extend({ losses: z.array(caseChange) })
    .optional()
    .describe("Messages made from the tuned skills' own text, for which they should still load."),
  noSkill: loadCounts
    .extend({ loads: z.array(z.object({ message: z.string(), skill: z.string() })) })
    .optional()
    .describe("Everyday requests that need no skill, and those that now load one."),
});
export type Candidate = z.infer<typeof candidate>;

export const calibrationOutcome = z.discriminatedUnion("offered", [
  z.object({ offered: z.literal(true), candidate }),
  z.object({
    offered: z.literal(false),
    reason: z.enum(["too_few_scenarios", "nothing_to_fix", "no_improvement", "makes_worse"]),
    why: z.string(),
    rejected: candidate.optional().describe("What was tried, if anything was."),
  }),
]);
export type CalibrationOutcome = z.infer<typeof calibrationOutcome>;
