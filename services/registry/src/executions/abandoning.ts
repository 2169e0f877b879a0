import type { Database, Follower } from "@skillplane/event-store";
import { systemActor } from "@skillplane/service-kit";
import type { Executions } from "./executions.ts";
import { abandon } from "./rules.ts";
import type { ExecutionTables } from "./tables.ts";

const PAGE = 500;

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
      .where("deadline", "<", new Date().toISOString())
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
