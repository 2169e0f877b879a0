import { type Execution, type Operations, type ParsedInput, Problem } from "@skillplane/contracts";
import { type Database, type SqlBool, sql } from "@skillplane/event-store";
import { type Page, pageOf } from "@skillplane/service-kit";
import type { ExecutionTables } from "./tables.ts";

/** `skill` is a name here, and `number` one of its versions. `among` is the team's or source's skills. */
type Filter = ParsedInput<Operations["listExecutions"]> & { number?: number; among?: string[] };

export async function findExecutions(
  db: Database<ExecutionTables>,
  tenant: string,
  filter: Filter,
): Promise<Page<Execution>> {
  const { artifact, since, until, cursor, limit } = filter;
  // With an artifact, order by that table's columns, so that its index is used.
  const time = sql.ref<string>(artifact ? "artifact.started_at" : "run.started_at");
  const id = sql.ref<string>(artifact ? "artifact.execution_id" : "run.id");

  let query = db
    .selectFrom("registry.executions as run")
    .$if(artifact !== undefined, (all) =>
      all
        .innerJoin("registry.artifacts as artifact", (join) =>
          join.onRef("artifact.execution_id", "=", "run.id").on("artifact.tenant", "=", tenant),
        )
        .where("artifact.id", "=", artifact as string),
    )
    .select("run.execution")
    .where((row) =>
      row.and({
        "run.tenant": tenant,
        "run.skill": filter.skill,
        "run.number": filter.number,
        "run.agent": filter.agent,
        "run.trace_id": filter.traceId,
        "run.parent_id": filter.parentExecutionId,
        "run.session": filter.session,
        "run.status": filter.status,
      }),
    );
  if (filter.among) query = query.where(sql<SqlBool>`run.skill = any(${filter.among})`);
  if (since) query = query.where(time, ">=", new Date(since).toISOString());
  if (until) query = query.where(time, "<", new Date(until).toISOString());
  if (cursor)
    query = query.where(sql<SqlBool>`(${time}, ${id}) < (${sql.join(parseCursor(cursor))})`);

  const rows = await query
    .orderBy(time, "desc")
    .orderBy(id, "desc")
    // Given a constant and stale statistics, the planner may fetch every match and sort them.
    .limit(sql<number>`(select ${limit + 1}::integer)`)
    .execute();
  const found = rows.map((row) => row.execution);
  return pageOf(found, limit, (last) => `${last.startedAt}~${last.executionId}`);
}

function parseCursor(cursor: string): string[] {
  const parts = cursor.split("~");
  if (parts.length === 2) return parts;
  throw new Problem("invalid_input", "cursor: must be the nextCursor of an earlier page.");
}
