// Executions are the runs of skills that runtimes report. Their ids and numbers go to a log of
// their own, and their payloads to rows that expire. Start at recorder.ts.

import type { executionOperations } from "@skillplane/contracts";
import { CATCH_UP_MS, type Handlers, type Platform, within } from "@skillplane/service-kit";
import { qualityHandlers } from "../quality/handlers.ts";
import type { Skills } from "../skills/skills.ts";
import { abandonOverdue } from "./abandoning.ts";
import { EXECUTION_CATEGORY } from "./execution.ts";
import { Executions } from "./executions.ts";
import { type CurrentTables, lookUpHandlers } from "./look-ups.ts";
import { payloadHandlers } from "./payload-handlers.ts";
import { Payloads } from "./payloads.ts";
import { applyToExecutions } from "./projection.ts";
import { recordingHandlers } from "./recording.ts";
import type { ExecutionTables } from "./tables.ts";

const ABANDON_SWEEP_MS = 2000;

/** Does not wait for its tables, so that a long rebuild never keeps the catalogue from serving. */
export function startExecutions(
  platform: Platform,
  skills: Skills,
): Handlers<keyof typeof executionOperations> {
  const events = platform.openExecutionLog();
  const db = platform.store.db.withTables<ExecutionTables>();
  const projection = events.project(db, {
    name: "registry.executions",
    tables: ["registry.executions", "registry.artifacts", "registry.tallies"],
    categories: [EXECUTION_CATEGORY],
    apply: applyToExecutions,
  });
  const tables: CurrentTables = () => within(CATCH_UP_MS, projection.catchUp()).then(() => db);

  const executions = new Executions(events);
  const payloads = new Payloads(platform);
  platform.lifecycle.every(ABANDON_SWEEP_MS, "mark abandoned executions", () =>
    abandonOverdue(db, projection, executions),
  );

  return {
    ...recordingHandlers(platform, { executions, payloads, events: platform.events, skills }),
    ...lookUpHandlers(tables, executions, skills),
    ...payloadHandlers(tables, executions, payloads),
    ...qualityHandlers(platform, tables, skills),
  };
}
