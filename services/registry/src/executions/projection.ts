import type { Execution, ExecutionEvent, Recorded } from "@skillplane/contracts";
import { sql, type Transaction } from "@skillplane/event-store";
import { updateRollups } from "../quality/daily-rollups.ts";
import { evolveExecution, streamOf } from "./execution.ts";
import type { ExecutionTables } from "./tables.ts";

type Tx = Transaction<ExecutionTables>;
type EventPage = Recorded<ExecutionEvent>[];

/**
 * Applies a page of events in a fixed number of statements. An execution that both starts and
 * finishes within the page is written once.
 */
export async function applyToExecutions(tx: Tx, page: EventPage): Promise<void> {
  const before = await loadEarlier(tx, page);
  const states = new Map(before.map((found) => [streamOf(found.tenant, found.executionId), found]));
  const artifacts: ExecutionTables["registry.artifacts"][] = [];

  for (const event of page) {
    const { tenant } = event.metadata;
    const stream = streamOf(tenant, event.data.executionId);
    const execution = evolveExecution(states.get(stream), event);
    states.set(stream, execution);
    if (event.type !== "SkillExecutionFinished") continue;
    const { startedAt, executionId } = execution;
    for (const id of event.data.outcome.artifacts) {
      artifacts.push({ tenant, id, started_at: startedAt, execution_id: executionId });
    }
  }

  const after = [...states.values()];
  await sql`
    insert into registry.executions
    select * from json_populate_recordset(null::registry.executions, ${JSON.stringify(after.map(toRow))})
    on conflict (id, tenant) do update set status = excluded.status, execution = excluded.execution
  `.execute(tx);
  if (artifacts.length > 0) {
    await sql`
      insert into registry.artifacts
      select * from json_populate_recordset(null::registry.artifacts, ${JSON.stringify(artifacts)})
    `.execute(tx);
  }
  await updateRollups(tx, before, after);
}

/** The stored state of those executions in the page that started before it. */
async function loadEarlier(tx: Tx, page: EventPage): Promise<Execution[]> {
  const seen = new Set<string>();
  const keys: { tenant: string; id: string }[] = [];
  for (const { type, data, metadata } of page) {
    const stream = streamOf(metadata.tenant, data.executionId);
    if (!seen.has(stream) && type !== "SkillExecutionStarted") {
      keys.push({ tenant: metadata.tenant, id: data.executionId });
    }
    seen.add(stream);
  }
  if (keys.length === 0) return [];

  // The limit keeps the planner from trading these look-ups for a scan of the table.
  const { rows } = await sql<{ execution: Execution }>`
    select execution from json_to_recordset(${JSON.stringify(keys)}) as wanted (tenant text, id text), lateral (
      select execution from registry.executions where id = wanted.id and tenant = wanted.tenant limit 1
    ) found`.execute(tx);
  return rows.map((row) => row.execution);
}

function toRow(execution: Execution): ExecutionTables["registry.executions"] {
  return {
    tenant: execution.tenant,
    id: execution.executionId,
    started_at: execution.startedAt,
    skill: execution.skill,
    number: execution.version.number,
    agent: execution.agent,
    trace_id: execution.traceId,
    parent_id: execution.parentExecutionId ?? null,
    session: execution.session ?? null,
    status: execution.status,
    deadline: execution.deadline,
    execution,
  };
}
