import { headVersion, type Skill } from "@skillplane/catalogue";
import { Problem, type SkillLifecycle } from "@skillplane/contracts";
import type { Handlers, Platform } from "@skillplane/service-kit";
import { scorerOn } from "../encoding.ts";
import { ownedSkill, skillOf } from "../lookup.ts";
import type { Runs } from "../runs/runs.ts";
import type { Tenants } from "../tenants.ts";
import { baselineEtag, pinBaseline, readWorkspace } from "./stream.ts";

export function workspaceHandlers(
  platform: Platform,
  tenants: Tenants,
  runs: Runs,
): Handlers<"pinBaseline" | "getWorkspace" | "listLifecycles"> {
  return {
    pinBaseline: async ({ name, run, etag }, caller) => {
      ownedSkill(await tenants.fresh(caller.tenant), caller, name);
      const { head } = await runs.get(caller.tenant, run);
      if (head.skill !== name) {
        throw new Problem(
          "invalid_input",
          `The run "${run}" is of "${head.skill}", not "${name}".`,
        );
      }
      await pinBaseline(platform, caller, { name, run, etag });
      return { ...head, etag: baselineEtag(run) };
    },

    getWorkspace: async ({ name }, { tenant }) => {
      const known = await tenants.fresh(tenant);
      const skill = skillOf(known, name);
      const { length: scenarios } = await known.scenarios.of([skill]);
      const [latest] = await runs.list(tenant, { skill: name }, 1);
      const { baseline, host = null } = await readWorkspace(platform, tenant, name);
      return {
        skill: name,
        version: headVersion(skill).number,
        status: skill.archived ? "archived" : "active",
        category: skill.details.category,
        lifecycle: lifecycleOf(skill, latest !== undefined, scenarios > 0),
        scenarios,
        latestRun: latest?.head ?? null,
        baseline: baseline ? (await runs.get(tenant, baseline)).head : null,
        scorer: scorerOn(platform),
        boundTo: skill.bindings.at(-1) ?? null,
        host,
        etag: baselineEtag(baseline),
      };
    },

    listLifecycles: async ({ names }, { tenant }) => {
      const { catalogue, scenarios } = await tenants.fresh(tenant);
      const skills = names
        ? [...new Set(names)].flatMap((name) => catalogue.skills.get(name) ?? [])
        : [...catalogue.skills.values()].filter(({ archived }) => !archived);
      const counts = new Map<string, number>();
      for (const { skill } of await scenarios.of(skills)) {
        counts.set(skill, (counts.get(skill) ?? 0) + 1);
      }
      const unread = new Map<string, string[]>();
      for (const skill of skills) {
        const { problems } = await scenarios.packaged(skill);
        if (problems.length > 0) unread.set(skill.name, problems);
      }
      const tested = await runs.testedSkills(tenant);
      return {
        skills: skills.map((skill) => ({
          name: skill.name,
          lifecycle: lifecycleOf(skill, tested.has(skill.name), counts.has(skill.name)),
          scenarios: counts.get(skill.name) ?? 0,
          problems: unread.get(skill.name),
        })),
      };
    },
  };
}

function lifecycleOf(skill: Skill, hasRun: boolean, hasScenarios: boolean): SkillLifecycle {
  if (skill.bindings.length > 0) return "Bound";
  if (skill.versions.some(({ job, leftBehind }) => job && !leftBehind)) return "Calibrated";
  if (hasRun) return "Tested";
  return hasScenarios ? "Has scenarios" : "Draft";
}
