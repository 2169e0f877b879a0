import {
  type Execution,
  type ExecutionEvent,
  exactReference,
  type Recorded,
} from "@skillplane/contracts";

export const EXECUTION_CATEGORY = "execution";

export function streamOf(tenant: string, executionId: string): string {
  return `${EXECUTION_CATEGORY}/${tenant}/${executionId}`;
}

export function evolveExecution(
  execution: Execution | undefined,
  event: Recorded<ExecutionEvent>,
): Execution {
  if (event.type === "SkillExecutionStarted") {
    const { data, metadata } = event;
    return {
      executionId: data.executionId,
      tenant: metadata.tenant,
      ref: exactReference(data.skill, data.version.number),
      skill: data.skill,
      version: data.version,
      agent: data.agent,
      traceId: data.traceId,
      parentExecutionId: data.parentExecutionId,
      session: data.session,
      selectionId: data.selectionId,
      startedAt: data.startedAt,
      deadline: data.deadline,
      status: "running",
      outcome: undefined,
      scores: [],
      erased: false,
    };
  }
  if (!execution) {
    throw new Error(`Event ${event.id} (${event.type}) is about an execution that never started.`);
  }

  switch (event.type) {
    case "SkillExecutionFinished":
      return { ...execution, status: event.data.status, outcome: event.data.outcome };
    case "SkillExecutionAbandoned":
      return { ...execution, status: "abandoned" };
    case "SkillExecutionErased":
      return { ...execution, erased: true };
    case "SkillExecutionScored": {
      const { score } = event.data;
      const others = execution.scores.filter(
        ({ name, artifact }) => name !== score.name || artifact !== score.artifact,
      );
      return { ...execution, scores: [...others, score] };
    }
  }
}

export function foldExecution(history: readonly Recorded<ExecutionEvent>[]): Execution | undefined {
  return history.reduce<Execution | undefined>(evolveExecution, undefined);
}
