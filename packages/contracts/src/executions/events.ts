import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";
import { executionOutcome, executionScore, executionStart } from "./execution.ts";

/** Repeated in every event, so that a subscriber needs no earlier one. */
const identity = executionStart.pick({
  executionId: true,
  skill: true,
  version: true,
  agent: true,
  traceId: true,
});

const payloadId = z.string().describe("Names the payloads, which are stored apart and expire.");

/** The events of the second log. */
export const executionEvents = defineEvents({
  SkillExecutionStarted: {
    summary: "A runtime began to run a version of a skill.",
    data: executionStart.extend({ payloadId }),
  },
  SkillExecutionFinished: {
    summary: "An execution succeeded or failed, and was validated.",
    data: identity.extend({
      status: z.enum(["succeeded", "failed"]),
      outcome: executionOutcome,
      payloadId,
    }),
  },
  SkillExecutionAbandoned: {
    summary: "An execution passed its deadline unfinished. A late finish may still follow.",
    data: identity,
  },
  SkillExecutionScored: {
    summary: "An execution, or one of its artifacts, was given a score.",
    data: identity.extend({ score: executionScore }),
  },
  SkillExecutionErased: {
    summary: "An admin erased an execution's payloads.",
    data: identity,
  },
});
export type ExecutionEvent = EventOf<typeof executionEvents>;
