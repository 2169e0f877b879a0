import { describeOwnership, headVersion, type Skill } from "@skillplane/catalogue";
import { matchesOwnership, Problem, type SkillLifecycle } from "@skillplane/contracts";
import { compareNames } from "@skillplane/selector";
import { type Handlers, type Platform, pageFrom } from "@skillplane/service-kit";
import { scorerOn } from "../encoding.ts";
import { ownedSkill, skillOf } from "../lookup.ts";
import type { Runs } from "../runs/runs.ts";
import type { Tenants } from "../tenants.ts";
import { baselineEtag, pinBaseline, readWorkspace } from "./stream.ts";

export function workspaceHandlers(
  platform: Platform,
  tenants: Tenants,
  runs: Runs,
): Handlers<"pinBaseline" | "getWorkspace" | "listLifecycles" | "listFailingSkills"> {
  async function lifecyclesOf(
    tenant: string,
    skills: Skill[],
  ): Promise<{ name: string; lifecycle: SkillLifecycle; scenarios: number }[]> {
    const counts = new Map<string, number>();
    for (const { skill } of await tenants.of(tenant).scenarios.of(skills)) {
      counts.set(skill, (counts.get(skill) ?? 0) + 1);
    }
    const tested = await runs.testedSkills(tenant);
    return skills.map((skill) => ({
      name: skill.name,
      lifecycle: lifecycleOf(skill, tested.has(skill.name), counts.has(skill.name)),
      scenarios: counts.get(skill.name) ?? 0,
    }));
  }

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
      const unread = new Map<string, string[]>();
      for (const skill of skills) {
        const { problems } = await scenarios.packaged(skill);
        if (problems.length > 0) unread.set(skill.name, problems);
      }
      const lifecycles = await lifecyclesOf(tenant, skills);
      return { skills: lifecycles.map((each) => ({ ...each, problems: unread.get(each.name) })) };
    },

    listFailingSkills: async ({ limit, cursor, ...filter }, { tenant }) => {
      const { skills } = (await tenants.fresh(tenant)).catalogue;
      const active = [...skills.values()].filter(
        (skill) => !skill.archived && matchesOwnership(skill, filter),
      );
      const lifecycles = await lifecyclesOf(tenant, active);
      const failures = await runs.latestFailures(tenant);
      const failing = lifecycles.flatMap(({ name, scenarios }) => {
        const run = failures.get(name);
        // With its scenarios removed, no later run could take a skill off the list.
        if (!run || (scenarios === 0 && !run.reported)) return [];
        return { ...describeOwnership(skills.get(name) as Skill), run };
      });

      const { items, nextCursor } = pageFrom(failing.sort(compareNames), { limit, cursor });
      const untested = lifecycles.filter(({ lifecycle }) => lifecycle === "Has scenarios").length;
      return { skills: items, total: failing.length, untested, nextCursor };
    },
  };
}

function lifecycleOf(skill: Skill, hasRun: boolean, hasScenarios: boolean): SkillLifecycle {
  if (skill.bindings.length > 0) return "Bound";
  const tuned = skill.versions.some(({ job, gated, leftBehind }) => job && !gated && !leftBehind);
  if (tuned) return "Calibrated";
  if (hasRun) return "Tested";
  return hasScenarios ? "Has scenarios" : "Draft";
}
