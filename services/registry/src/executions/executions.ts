import type { Execution, ExecutionEvent, Recorded } from "@skillplane/contracts";
import { type Actor, type Decision, type Events, retryOnConflict } from "@skillplane/service-kit";
import { foldExecution, streamOf } from "./execution.ts";
import { executionNotFound } from "./rules.ts";

type Decide<State> = (
  execution: State,
) => Decision<ExecutionEvent> | Promise<Decision<ExecutionEvent>>;

/** Every tenant's executions, each a stream in the second log. */
export class Executions {
  readonly #events: Events;

  constructor(events: Events) {
    this.#events = events;
  }

  async history(tenant: string, executionId: string): Promise<Recorded<ExecutionEvent>[]> {
    const history = await this.#events.read<ExecutionEvent>(streamOf(tenant, executionId));
    if (history.length === 0) throw executionNotFound(executionId);
    return history;
  }

  async get(tenant: string, executionId: string): Promise<Execution> {
    return existing(foldExecution(await this.history(tenant, executionId)), executionId);
  }

  change(actor: Actor, executionId: string, decide: Decide<Execution>): Promise<Execution> {
    return this.open(actor, executionId, (execution) => decide(existing(execution, executionId)));
  }

  /** As `change`, for an execution that may be new. */
  async open(
    actor: Actor,
    executionId: string,
    decide: Decide<Execution | undefined>,
  ): Promise<Execution> {
    // A runtime may send a report again while the first copy is still being written.
    const { history } = await retryOnConflict(() =>
      this.#events.run<ExecutionEvent>({
        stream: streamOf(actor.tenant, executionId),
        actor,
        decide: (past) => decide(foldExecution(past)),
      }),
    );
    return existing(foldExecution(history), executionId);
  }
}

function existing(execution: Execution | undefined, executionId: string): Execution {
  if (!execution) throw executionNotFound(executionId);
  return execution;
}
