import {
  type BatchedReport,
  isProblem,
  limits,
  Problem,
  type Receipt,
} from "@skillplane/contracts";
import type { Methods } from "../methods.ts";

/** How long a run waits for Skillplane, at its start and at its end. */
export const TIMEOUT_MS = 3000;
/** Half of a bus message, since a character may take several bytes. */
const BATCH_CHARACTERS = limits.busMessageBytes / 2;
/** While a request is under way, the next gathers reports for this long. */
const BATCH_DELAY_MS = 1;

interface PendingReport {
  report: BatchedReport;
  characters: number;
  settle(result: Receipt | Problem): void;
}

/** Resolves to a report's receipt or its refusal. It never rejects. */
export type Reporter = (report: BatchedReport) => Promise<Receipt | Problem>;

/** Batches reports that are made at the same time into one request. A lone report is sent at once. */
export function createReporter({ recordExecutions }: Methods): Reporter {
  let waiting: PendingReport[] = [];
  let characters = 0;
  let inFlight = 0;

  function flush(): void {
    if (waiting.length > 0) void send(waiting);
    waiting = [];
    characters = 0;
  }

  function flushSoon(): void {
    if (inFlight === 0) queueMicrotask(flush);
    else setTimeout(flush, BATCH_DELAY_MS);
  }

  async function send(batch: PendingReport[]): Promise<void> {
    inFlight++;
    try {
      const reports = batch.map(({ report }) => report);
      const isLarge = batch.some((each) => each.characters > BATCH_CHARACTERS);
      const timeoutMs = isLarge ? undefined : TIMEOUT_MS;
      // A request has one trace. In a batch of several, each report carries its own `traceparent`.
      const traceparent = reports.length === 1 ? reports[0]?.traceparent : undefined;
      const trace = traceparent ? { traceparent } : undefined;
      const { results } = await recordExecutions({ reports }, { timeoutMs, trace });
      for (const [index, result] of results.entries()) {
        batch[index]?.settle("problem" in result ? Problem.fromJSON(result.problem) : result);
      }
    } catch (error) {
      if (batch.length > 1 && isProblem(error, "invalid_input", "limit_exceeded")) {
        // One malformed report has the whole request refused.
        for (const each of batch) void send([each]);
        return;
      }
      const problem = isProblem(error) ? error : new Problem("unavailable", String(error));
      for (const { settle } of batch) settle(problem);
    } finally {
      inFlight--;
    }
  }

  return (report) =>
    new Promise((settle) => {
      const size = sizeOf(report);
      if (size instanceof Problem) return settle(size);
      const isFull = waiting.length === limits.executionsPerBatch;
      if (isFull || characters + size > BATCH_CHARACTERS) flush();
      if (waiting.length === 0) flushSoon();
      waiting.push({ report, characters: size, settle });
      characters += size;
    });
}

function sizeOf(report: BatchedReport): number | Problem {
  try {
    return JSON.stringify(report).length;
  } catch {
    return new Problem("invalid_input", "Payloads must be JSON, with no cycle and no BigInt.");
  }
}
