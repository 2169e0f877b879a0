import { namesOwnedBy, resolveEvenIfPurged } from "@skillplane/catalogue";
import { isBareName, orRefuse, Problem, parseReference } from "@skillplane/contracts";
import type { Database } from "@skillplane/event-store";
import type { Handlers } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import type { Executions } from "./executions.ts";
import { findExecutions } from "./finding.ts";
import { score } from "./rules.ts";
import type { ExecutionTables } from "./tables.ts";

/** The tables, once they hold every execution that was acknowledged before the call. */
export type CurrentTables = () => Promise<Database<ExecutionTables>>;

export function lookUpHandlers(
  tables: CurrentTables,
  executions: Executions,
  skills: Skills,
): Handlers<"getExecution" | "listExecutions" | "scoreExecution"> {
  async function versionFilter(
    tenant: string,
    ref: string,
  ): Promise<{ skill: string; number?: number }> {
    if (isBareName(ref)) return { skill: orRefuse(parseReference(ref)).name };
    const catalogue = await skills.catalogue(tenant);
    const { skill, version } = orRefuse(resolveEvenIfPurged(catalogue.skills, ref));
    return { skill: skill.name, number: version.number };
  }

  async function producerOf(tenant: string, artifact: string | undefined): Promise<string> {
    const { items } = await findExecutions(await tables(), tenant, { artifact, limit: 1 });
    if (items[0]) return items[0].executionId;
    throw new Problem("not_found", `No execution produced the artifact "${artifact}".`);
  }

  return {
    getExecution: ({ executionId }, { tenant }) => executions.get(tenant, executionId),

    listExecutions: async (filter, { tenant }) => {
      const version = filter.skill ? await versionFilter(tenant, filter.skill) : {};
      const among =
        (filter.team ?? filter.source)
          ? namesOwnedBy((await skills.catalogue(tenant)).skills, filter)
          : undefined;
      const page = await findExecutions(await tables(), tenant, { ...filter, ...version, among });
      return { executions: page.items, nextCursor: page.nextCursor };
    },

    scoreExecution: async ({ executionId, ...given }, caller) => {
      const id = executionId ?? (await producerOf(caller.tenant, given.artifact));
      return executions.change(caller, id, (execution) => score(execution, given));
    },
  };
}
