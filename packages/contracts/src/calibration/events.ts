import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";
import { sha256Hex } from "../skills/version.ts";
import { appliedVersions, exampleDraft, jobRequest, jobStage, reviewDecision } from "./jobs.ts";
import { runFacts } from "./runs.ts";
import { scenario } from "./scenarios.ts";

const id = z.string();
const skill = z.string();
const ending = { id, result: sha256Hex.describe("The blob of the result."), tokens: z.int() };

/** The category of the streams that record scenarios being added to and removed from each skill. */
export const SCENARIOS_CATEGORY = "scenarios";

const scenarioEvents = defineEvents({
  ScenariosAdded: {
    summary: "Scenarios were added to a skill, or labelled anew.",
    data: z.object({ skill, scenarios: z.array(scenario) }),
  },
  ScenarioRemoved: {
    summary: "A skill's scenario was removed.",
    data: z.object({ skill, id }),
  },
});
export type ScenarioEvent = EventOf<typeof scenarioEvents>;

export function isScenarioEvent(event: { type: string }): event is ScenarioEvent {
  return event.type in scenarioEvents;
}

const runEvents = defineEvents({
  SkillTested: {
    summary: "A run was stored.",
    data: runFacts.extend({ results: sha256Hex.describe("The blob of its cases.") }),
  },
});
export type RunEvent = EventOf<typeof runEvents>;

const workspaceEvents = defineEvents({
  BaselinePinned: {
    summary: "A run became a skill's baseline.",
    data: z.object({ skill, run: id }),
  },
  HiddenHostCreated: {
    summary: "A skill got the hidden host that carries its jobs.",
    data: z.object({ host: z.string() }),
  },
});
export type WorkspaceEvent = EventOf<typeof workspaceEvents>;

const jobEvents = defineEvents({
  CalibrationQueued: {
    summary: "A calibration job and its verification item were recorded.",
    data: jobRequest,
  },
  CalibrationStarted: {
    summary: "A worker began an attempt at a job.",
    data: z.object({ id }),
  },
  CalibrationDraftingStarted: {
    summary: "A job began to have a model draft examples.",
    data: z.object({
      id,
      skills: z.int().describe("How many have no examples."),
      reused: z.array(skill).describe("Those of them that have a draft already."),
      budget: z.int(),
    }),
  },
  CalibrationDrafted: {
    summary: "A model was asked for a skill's examples, and for scenarios to judge them.",
    data: z.object({
      id,
      skill,
      basis: z.string().describe("A digest of the skill's text and the notes."),
      draft: exampleDraft.nullable().describe("Null if there was no usable answer."),
      tokens: z.int(),
    }),
  },
  CalibrationStageReached: {
    summary: "A job began a stage.",
    data: z.object({ id, stage: jobStage }),
  },
  CalibrationProposed: {
    summary: "A job offers a candidate.",
    data: z.object(ending),
  },
  CalibrationCompleted: {
    summary: "A job ended with no candidate to offer.",
    data: z.object({ ...ending, why: z.string() }),
  },
  CalibrationFailed: {
    summary: "A job could not be done.",
    data: z.object({ id, why: z.string() }),
  },
  CalibrationCancelled: {
    summary: "A job was cancelled.",
    data: z.object({ id }),
  },
  CalibrationReviewed: {
    summary: "A person approved or rejected a candidate, or asked for changes.",
    data: z.object({ id, decision: reviewDecision, notes: z.string() }),
  },
  CalibrationApplied: {
    summary: "A job's candidate became new versions.",
    data: z.object({ id, versions: appliedVersions }),
  },
});
export type JobEvent = EventOf<typeof jobEvents>;

export const calibrationEvents = {
  ...scenarioEvents,
  ...runEvents,
  ...workspaceEvents,
  ...jobEvents,
};
