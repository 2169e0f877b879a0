import type { Handlers } from "@skillplane/service-kit";
import { distinctScenarios, scenarioOf } from "@skillplane/skill-format";
import { skillOf } from "../lookup.ts";
import { offload } from "../offload/offload.ts";
import type { Tenants } from "../tenants.ts";
import type { Scenarios } from "./scenarios.ts";

export function scenarioHandlers(
  tenants: Tenants,
  store: Scenarios,
): Handlers<"listScenarios" | "addScenarios" | "importScenarios" | "removeScenario"> {
  return {
    listScenarios: async ({ name }, caller) => {
      const tenant = await tenants.fresh(caller.tenant);
      const skill = skillOf(tenant, name);
      const { problems } = await tenant.scenarios.packaged(skill);
      return { scenarios: await tenant.scenarios.of([skill]), problems };
    },

    addScenarios: async ({ name, scenarios: given }, caller) => {
      const scenarios = distinctScenarios(given.map((input) => scenarioOf(name, input)));
      return { scenarios, added: await store.add(caller, scenarios) };
    },

    importScenarios: async ({ name, fileName, data }, caller) => {
      const scenarios = await offload(caller.tenant, "readScenarioFile", fileName, data, name);
      return { scenarios, added: await store.add(caller, scenarios) };
    },

    removeScenario: async ({ name, id }, caller) => {
      await store.remove(caller, name, id);
      return { id };
    },
  };
}
