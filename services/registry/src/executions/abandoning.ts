import { type Database, type Follower, sql } from "@skillplane/event-store";
import { systemActor } from "@skillplane/service-kit";
import type { Executions } from "./executions.ts";
import { abandon } from "./rules.ts";
import type { ExecutionTables } from "./tables.ts";

const PAGE = 500;
/** The database's time, as ISO text, to compare with the deadlines. */
const NOW = sql<string>`to_char(now() at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

/** Replicas may run this together: the stream decides, so each execution is marked once. */
export async function abandonOverdue(
  db: Database<ExecutionTables>,
  projection: Follower,
  executions: Executions,
): Promise<void> {
  for (;;) {
    const overdue = await db
      .selectFrom("registry.executions")
      .select(["tenant", "id"])
      .where("status", "=", "running")
      .where("deadline", "<", NOW)
      .orderBy("deadline")
      .limit(PAGE)
      .execute();
    await Promise.all(
      overdue.map(({ tenant, id }) => executions.change(systemActor(tenant), id, abandon)),
    );
    if (overdue.length < PAGE) return;
    await projection.catchUp();
  }
}
