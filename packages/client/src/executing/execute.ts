import type { Span } from "@opentelemetry/api";
import {
  type Artifact,
  isOutage,
  type ModelCall,
  newTrace,
  orRefuse,
  Problem,
  parseReference,
  type Receipt,
  randomHex,
  type ToolCall,
} from "@skillplane/contracts";
import { traceOf } from "@skillplane/tracing";
import type { Methods } from "../methods.ts";
import { deliver, type Finish, type Start, snapshot } from "./delivery.ts";
import { Instructions } from "./instructions.ts";
import { createReporter } from "./reporter.ts";
import { errorTypeOf, inSkillSpan } from "./span.ts";

/** The skill as a run sees it. What is pushed onto its lists is recorded with the outcome. */
export interface RunningSkill {
  executionId: string;
  name: string;
  /** The exact version, unless Skillplane is down and this client has not run the skill before. */
  ref: string;
  /** The instructions. Empty in that same case. */
  content: string;
  /** Whether Skillplane answered the start, and so checked the inputs. */
  online: boolean;
  modelCalls: ModelCall[];
  toolCalls: ToolCall[];
  artifacts: Artifact[];
}

export interface ExecuteOptions
  extends Pick<
    Start,
    "agent" | "parentExecutionId" | "session" | "selectionId" | "context" | "timeoutSeconds"
  > {
  /** The trace to join, in an application that has no OpenTelemetry tracer. */
  traceparent?: string;
  /** Hears the validation result, or why the outcome could not be recorded. */
  onRecorded?(result: Receipt | Problem): void;
}

export type Execute = <Result>(
  ref: string,
  inputs: unknown,
  run: (skill: RunningSkill) => Result | Promise<Result>,
  options?: ExecuteOptions,
) => Promise<Result>;

export function createExecute(methods: Methods): Execute {
  const report = createReporter(methods);
  const instructions = new Instructions(methods);

  async function begin(name: string, start: Start): Promise<RunningSkill> {
    const request = JSON.stringify([start.ref, start.agent]);
    const receipt = await report(start);
    if (receipt instanceof Problem && !isOutage(receipt)) throw receipt;

    const online = !(receipt instanceof Problem);
    const loaded = online
      ? await instructions.load(request, receipt.ref)
      : instructions.lastKnown(request);
    return {
      executionId: start.executionId,
      name,
      ref: online ? receipt.ref : (loaded?.ref ?? start.ref),
      content: loaded?.content ?? "",
      online,
      modelCalls: [],
      toolCalls: [],
      artifacts: [],
    };
  }

  return async (ref, inputs, run, options = {}) => {
    const { name } = orRefuse(parseReference(ref));
    const { onRecorded = warnOfLoss, ...given } = options;

    return inSkillSpan(name, async (span) => {
      const executionId = newExecutionId();
      const traceparent = traceOf(span)?.traceparent ?? given.traceparent ?? newTrace().traceparent;
      const start: Start = { ...given, kind: "start", executionId, traceparent, ref, inputs };
      const skill = await begin(name, start);
      describe(span, skill, start);

      const lateStart = skill.online
        ? undefined
        : snapshot({ ...start, ref: skill.ref, startedAt: new Date().toISOString() });
      const began = performance.now();
      function finish(outcome: Pick<Finish, "outputs" | "error">): Promise<void> {
        const { modelCalls, toolCalls, artifacts } = skill;
        const durationMs = performance.now() - began;
        const made = { durationMs, modelCalls, toolCalls, artifacts, ...outcome };
        return deliver(
          report,
          lateStart,
          snapshot({ kind: "finish", executionId, traceparent, ...made }),
          onRecorded,
        );
      }

      try {
        const outputs = await run(skill);
        await finish({ outputs });
        return outputs;
      } catch (error) {
        await finish({ error: { type: errorTypeOf(error), message: messageOf(error) } });
        throw error;
      }
    });
  };
}

function describe(span: Span, skill: RunningSkill, start: Start): void {
  span.setAttributes({
    "gen_ai.agent.name": start.agent,
    "gen_ai.conversation.id": start.session,
    "skillplane.execution.id": skill.executionId,
    "skillplane.selection.id": start.selectionId,
    "skillplane.skill.ref": skill.ref,
  });
}

/** Leads with the time, so that new rows go to the end of the server's indexes. */
function newExecutionId(): string {
  return Date.now().toString(16).padStart(12, "0") + randomHex(10);
}

function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message;
  return typeof error === "string" ? error : "A value that is not an Error was thrown.";
}

function warnOfLoss(result: Receipt | Problem): void {
  if (result instanceof Problem) console.warn(`Skillplane did not record a run. ${result.message}`);
}
