import {
  type Execution,
  type Receipt,
  readTrace,
  type TraceContext,
  traceIdOf,
} from "@skillplane/contracts";
import { type Handlers, type Platform, toProblem } from "@skillplane/service-kit";
import { type Recorder, recordFinish, recordStart } from "./recorder.ts";

export function recordingHandlers(
  { logger }: Platform,
  recorder: Recorder,
): Handlers<"startExecution" | "finishExecution" | "recordExecutions"> {
  const { skills } = recorder;
  return {
    startExecution: async ({ after, ...report }, caller) =>
      recordStart(recorder, caller, await skills.catalogueAt(caller.tenant, after), report),

    finishExecution: async ({ after, ...report }, caller) =>
      recordFinish(recorder, caller, await skills.catalogueAt(caller.tenant, after), report),

    recordExecutions: async ({ reports, after }, caller) => {
      const catalogue = await skills.catalogueAt(caller.tenant, after);
      const { position } = skills.follower;

      async function record(report: (typeof reports)[number], earlier: unknown): Promise<Receipt> {
        await earlier;
        const trace = traceFor(report.traceparent, caller.trace);
        // The request's idempotency key is left out: one key cannot stand for many commands.
        const actor = { ...caller, trace, command: undefined };
        return receiptOf(
          await (report.kind === "start"
            ? recordStart(recorder, actor, catalogue, report)
            : recordFinish(recorder, actor, catalogue, report)),
        );
      }

      // The reports of one execution run in order. Those of different executions run together, and
      // so share their reads and commits.
      const latest = new Map<string, Promise<unknown>>();
      const results = reports.map((report) => {
        const result = record(report, latest.get(report.executionId)).catch((error: unknown) => ({
          problem: toProblem(error, logger, {
            executionId: report.executionId,
            trace: traceFor(report.traceparent, caller.trace),
          }).toJSON(),
        }));
        latest.set(report.executionId, result);
        return result;
      });
      return { results: await Promise.all(results), position };
    },
  };
}

/** A batch mixes traces. A report of the request's own trace continues from the request's span. */
function traceFor(traceparent: string | undefined, ofRequest: TraceContext): TraceContext {
  const own = readTrace({ traceparent }) ?? ofRequest;
  return traceIdOf(own.traceparent) === traceIdOf(ofRequest.traceparent) ? ofRequest : own;
}

function receiptOf({ executionId, ref, status, outcome }: Execution): Receipt {
  return { executionId, ref, status, validation: outcome?.validation };
}
