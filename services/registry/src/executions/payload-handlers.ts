import type { Execution, ExecutionEvent, Operations, Output } from "@skillplane/contracts";
import type { Actor, Handlers } from "@skillplane/service-kit";
import type { Executions } from "./executions.ts";
import { findExecutions } from "./finding.ts";
import type { CurrentTables } from "./look-ups.ts";
import type { Payloads } from "./payloads.ts";
import { erase } from "./rules.ts";

const ERASED_TOGETHER = 100;

type Parts = Output<Operations["getExecutionPayloads"]>;

export function payloadHandlers(
  tables: CurrentTables,
  executions: Executions,
  payloads: Payloads,
): Handlers<"getExecutionPayloads" | "eraseExecutionPayloads" | "eraseSessionPayloads"> {
  async function eraseOne(actor: Actor, executionId: string): Promise<Execution> {
    // The event goes first, so that a finish that comes meanwhile knows to keep nothing.
    const execution = await executions.change(actor, executionId, erase);
    await payloads.erase(execution);
    return execution;
  }

  return {
    getExecutionPayloads: async ({ executionId }, { tenant }) => {
      const history: ExecutionEvent[] = await executions.history(tenant, executionId);
      // Rows may outlive their erasure, as in a restored backup. The log has the last word.
      if (history.some(({ type }) => type === "SkillExecutionErased")) return {};

      const owner = { tenant, executionId };
      const parts: Parts = {};
      for (const { type, data } of history) {
        if (type === "SkillExecutionStarted")
          parts.start = await payloads.get(owner, data.payloadId);
        if (type === "SkillExecutionFinished")
          parts.finish = await payloads.get(owner, data.payloadId);
      }
      return parts;
    },

    eraseExecutionPayloads: ({ executionId }, caller) => eraseOne(caller, executionId),

    eraseSessionPayloads: async ({ session }, caller) => {
      const db = await tables();
      let count = 0;
      let cursor: string | undefined;
      do {
        const filter = { session, cursor, limit: ERASED_TOGETHER };
        const { items, nextCursor } = await findExecutions(db, caller.tenant, filter);
        await Promise.all(items.map(({ executionId }) => eraseOne(caller, executionId)));
        count += items.length;
        cursor = nextCursor;
      } while (cursor);
      return { executions: count };
    },
  };
}
