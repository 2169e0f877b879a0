import type { Execution } from "@skillplane/contracts";
import { fields, table } from "../terminal/table.ts";
import { duration } from "./format.ts";

export function executionTable(executions: readonly Execution[]): string {
  const rows = executions.map(({ executionId, startedAt, ref, status, outcome, agent }) => [
    executionId,
    startedAt,
    ref,
    status,
    outcome?.validation.status ?? "",
    duration(outcome?.durationMs),
    agent,
  ]);
  return table(["ID", "STARTED", "SKILL", "STATUS", "VALIDATION", "TOOK", "AGENT"], rows);
}

export function describeExecution(execution: Execution): string {
  const { outcome, scores } = execution;
  return fields({
    Execution: execution.executionId,
    Skill: `${execution.ref} (${execution.version.semver})`,
    Status: outcome?.errorType ? `${execution.status} (${outcome.errorType})` : execution.status,
    Agent: execution.agent,
    Trace: execution.traceId,
    Parent: execution.parentExecutionId,
    Session: execution.session,
    Selection: execution.selectionId,
    Started: execution.startedAt,
    Took: outcome && duration(outcome.durationMs),
    Calls: outcome && `${outcome.modelCalls} to models, ${outcome.toolCalls} to tools`,
    Tokens: outcome?.tokens && `${outcome.tokens.input} in, ${outcome.tokens.output} out`,
    Artifacts: outcome?.artifacts.join(", "),
    Validation: outcome?.validation.rules.map(({ rule, status }) => `${rule} ${status}`).join(", "),
    Scores: scores
      .map(({ name, value, artifact }) => `${name} ${value}${artifact ? ` for ${artifact}` : ""}`)
      .join(", "),
    Payloads: execution.erased ? "erased" : undefined,
  });
}

export function describePayloads(payloads: object): string {
  if (Object.keys(payloads).length === 0) return "Its payloads have expired or were erased.";
  return JSON.stringify(payloads, null, 2);
}
