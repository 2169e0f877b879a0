import type { Resolved } from "@skillplane/catalogue";
import {
  type Execution,
  type ExecutionEvent,
  type ExecutionOutcome,
  type ExecutionScore,
  type FinishReport,
  limits,
  Problem,
  type StartReport,
  type ValidationResult,
} from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";

/** The time and the random id, which are passed in so that the rules stay pure. */
interface CommandContext {
  now: Date;
  payloadId: string;
}

/**
 * The deadline counts from `storedAt`, a time of the database's clock, since that clock is the one
 * that later decides whether the deadline has passed.
 */
export function start(
  { skill, version }: Resolved,
  report: StartReport & { executionId: string; agent: string; traceId: string },
  { now, payloadId, storedAt }: CommandContext & { storedAt: Date },
): ExecutionEvent[] {
  const { executionId, agent, traceId, parentExecutionId, session, selectionId } = report;
  // A runtime's clock may be ahead of ours.
  const startedAt = report.startedAt ? Math.min(Date.parse(report.startedAt), now.getTime()) : now;
  const data = {
    executionId,
    skill: skill.name,
    version: { number: version.number, semver: version.semver, digest: version.digest },
    agent,
    traceId,
    parentExecutionId,
    session,
    selectionId,
    startedAt: new Date(startedAt).toISOString(),
    deadline: new Date(storedAt.getTime() + report.timeoutSeconds * 1000).toISOString(),
    payloadId,
  };
  return [{ type: "SkillExecutionStarted", data }];
}

/** A start that comes again changes nothing, unless it shows that two runs share an id. */
export function repeatStart(execution: Execution, skill: string): Decision<ExecutionEvent> {
  if (skill === execution.skill) return [];
  return new Problem(
    "idempotency_mismatch",
    `The id "${execution.executionId}" belongs to an execution of ${execution.ref}. Choose another.`,
  );
}

export function finish(
  execution: Execution,
  report: FinishReport,
  validation: ValidationResult,
  { now, payloadId }: CommandContext,
): ExecutionEvent[] {
  const outcome = {
    finishedAt: now.toISOString(),
    durationMs: report.durationMs ?? Math.max(0, now.getTime() - Date.parse(execution.startedAt)),
    errorType: report.error?.type,
    modelCalls: report.modelCalls.length,
    toolCalls: report.toolCalls.length,
    tokens: report.tokens ?? tokensOf(report),
    artifacts: [...new Set(report.artifacts.map(({ id }) => id))],
    validation,
  };
  const status = report.error ? "failed" : "succeeded";
  return [
    {
      type: "SkillExecutionFinished",
      data: { ...identity(execution), status, outcome, payloadId },
    },
  ];
}

export function abandon(execution: Execution): ExecutionEvent[] {
  if (execution.status !== "running") return [];
  return [{ type: "SkillExecutionAbandoned", data: identity(execution) }];
}

export function erase(execution: Execution): ExecutionEvent[] {
  return execution.erased ? [] : [{ type: "SkillExecutionErased", data: identity(execution) }];
}

export function score(execution: Execution, given: ExecutionScore): Decision<ExecutionEvent> {
  const { executionId, outcome, scores } = execution;
  if (given.artifact !== undefined && !outcome?.artifacts.includes(given.artifact)) {
    return new Problem("not_found", `"${executionId}" produced no artifact "${given.artifact}".`);
  }
  const earlier = scores.find(
    ({ name, artifact }) => name === given.name && artifact === given.artifact,
  );
  if (earlier?.value === given.value) return [];
  if (!earlier && scores.length >= limits.scoresPerExecution) {
    return new Problem(
      "limit_exceeded",
      `An execution may have ${limits.scoresPerExecution} scores at most.`,
    );
  }
  return [{ type: "SkillExecutionScored", data: { ...identity(execution), score: given } }];
}

export function executionNotFound(executionId: string): Problem {
  return new Problem("not_found", `There is no execution "${executionId}".`);
}

type Identity = Extract<ExecutionEvent, { type: "SkillExecutionErased" }>["data"];

function identity({ executionId, skill, version, agent, traceId }: Execution): Identity {
  return { executionId, skill, version, agent, traceId };
}

/** Nothing, rather than zero, when no call was counted: zeros would drag the mean down. */
function tokensOf({ modelCalls }: FinishReport): ExecutionOutcome["tokens"] {
  const counted = modelCalls.filter(
    (call) => (call.inputTokens ?? call.outputTokens) !== undefined,
  );
  if (counted.length === 0) return undefined;
  return {
    input: counted.reduce((sum, call) => sum + (call.inputTokens ?? 0), 0),
    output: counted.reduce((sum, call) => sum + (call.outputTokens ?? 0), 0),
  };
}
