import type { ExecutionEvent, Operations, Output } from "@skillplane/contracts";
import type { Handlers } from "@skillplane/service-kit";
import type { Executions } from "./executions.ts";
import type { Payloads } from "./payloads.ts";
import { erase } from "./rules.ts";

type Parts = Output<Operations["getExecutionPayloads"]>;

export function payloadHandlers(
  executions: Executions,
  payloads: Payloads,
): Handlers<"getExecutionPayloads" | "eraseExecutionPayloads"> {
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

    eraseExecutionPayloads: async ({ executionId }, caller) => {
      // The event goes first, so that a finish that comes meanwhile knows to keep nothing.
      const execution = await executions.change(caller, executionId, erase);
      await payloads.erase(execution);
      return execution;
    },
  };
}
