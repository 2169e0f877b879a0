import { type ExampleDraft, isProblem, Problem, type Scenario } from "@skillplane/contracts";
import type { Actor, Platform } from "@skillplane/service-kit";
import { scenarioOf } from "@skillplane/skill-format";
import { skillOf } from "../../lookup.ts";
import { draftingEndpointOf, NO_MODEL } from "../../model/endpoint.ts";
import type { Scenarios } from "../../scenarios/scenarios.ts";
import type { Tenants } from "../../tenants.ts";
import type { WorkerThread } from "../../worker/worker-thread.ts";
import type { Job } from "../job.ts";
import type { Jobs } from "../jobs.ts";
import { whileRunning } from "../rules.ts";
import { type Drafts, draftAll } from "./draft-all.ts";

/** The first step of a job for many skills. It drafts nothing unless a model is configured. */
export type Drafter = (actor: Actor, job: Job, signal: AbortSignal) => Promise<Drafts>;

export function createDrafter(
  platform: Platform,
  tenants: Tenants,
  jobs: Jobs,
  scenarios: Scenarios,
  thread: WorkerThread,
): Drafter {
  /** Adds nothing to a skill that has model-labelled scenarios already, and overwrites no scenario. */
  async function addScenarios(actor: Actor, name: string, draft: ExampleDraft): Promise<void> {
    const tenant = await tenants.fresh(actor.tenant);
    const present = await tenant.scenarios.of([skillOf(tenant, name)]);
    if (present.some(({ modelLabelled }) => modelLabelled)) return;
    const ids = new Set(present.map(({ id }) => id));
    const unknown = scenariosOf(name, draft).filter(({ id }) => !ids.has(id));
    await scenarios.add(actor, unknown).catch((error: unknown) => {
      // A skill that is at its limit has enough scenarios to judge its examples.
      if (!isProblem(error, "limit_exceeded")) throw error;
    });
  }

  return async (actor, job, signal) => {
    const { id, round, skill, skills, teams, optimiser, budget } = job;
    const nothing: Drafts = { bySkill: new Map(), remarks: [] };
    const endpoint = draftingEndpointOf(platform.config, budget);
    // A job with `skills` was queued by the `draftExamples` policy, and is pointless without a model.
    if (skills && !endpoint) throw new Problem("invalid_input", NO_MODEL);
    if (!endpoint || skill !== null || optimiser === "built-in") return nothing;

    const scope = { skill, skills, teams };
    const briefs = await thread.run(actor.tenant, "briefsForDrafting", scope, { signal });
    if (briefs.length === 0) return nothing;
    const drafts = await draftAll({
      job,
      briefs,
      endpoint,
      signal,
      kept: jobs.draftsOf(actor.tenant),
      record: async (event) => {
        await jobs.change(actor, id, (latest) => whileRunning(latest, round, event));
      },
    });

    // Added only at the end, since each new scenario outdates the impact checks and so delays the gate.
    for (const [name, draft] of drafts.bySkill) {
      signal.throwIfAborted();
      await addScenarios(actor, name, draft);
    }
    return drafts;
  };
}

function scenariosOf(skill: string, draft: ExampleDraft): Scenario[] {
  const labelled = (messages: string[], shouldSelect: boolean): Scenario[] =>
    messages.map((message) =>
      scenarioOf(skill, { kind: "selection", message, shouldSelect, modelLabelled: true }),
    );
  return [...labelled(draft.shouldSelect, true), ...labelled(draft.shouldNot, false)];
}
