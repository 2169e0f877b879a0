import {
  type Catalogue,
  checkTeam,
  isAdmin,
  latestVersion,
  purgedRefusal,
  whyGated,
} from "@skillplane/catalogue";
import {
  type CalibrationJob,
  exactReference,
  type JobResult,
  type ListedJob,
  matchesOwnership,
  orRefuse,
  Problem,
  type SkillChange,
  scorerName,
} from "@skillplane/contracts";
import type { Caller, Handlers, Platform } from "@skillplane/service-kit";
import { scorerOn } from "../encoding.ts";
import { activeSkill } from "../lookup.ts";
import { endpointOf, NO_MODEL } from "../model/endpoint.ts";
import { newestFirst } from "../paging.ts";
import type { Tenants } from "../tenants.ts";
import { ALL_SKILLS, ensureHost } from "../workspace/stream.ts";
import { applyChanges } from "./apply.ts";
import type { Job } from "./job.ts";
import type { Jobs } from "./jobs.ts";
import { checkJobTeams } from "./ownership.ts";
import { getResult } from "./results.ts";
import { cancel, checkProposed, markApplied, review } from "./rules.ts";

const ERASED = "The changes were erased, with a reported message that they were made from.";

export function jobHandlers(
  platform: Platform,
  tenants: Tenants,
  jobs: Jobs,
): Handlers<
  "calibrate" | "calibrateAll" | "listJobs" | "getJob" | "applyJob" | "reviewJob" | "cancelJob"
> {
  const scorer = scorerOn(platform);

  function readsNotes({ optimiser }: Job): boolean {
    return optimiser !== "built-in" && endpointOf(platform.config) !== undefined;
  }

  async function describe(tenant: string, job: Job): Promise<CalibrationJob> {
    const { catalogue } = await tenants.fresh(tenant);
    const result = job.result ? await getResult(platform, tenant, job.result) : null;
    return {
      ...listed(job, catalogue),
      result,
      warnings: result ? warningsOf(job, result, scorer) : [],
      readsNotes: readsNotes(job),
    };
  }

  async function changesOf(tenant: string, job: Job): Promise<SkillChange[]> {
    const { result } = await describe(tenant, job);
    if (result?.erased) throw new Problem("stale_candidate", `${ERASED} Calibrate again.`);
    return result?.outcome.offered ? result.outcome.candidate.changes : [];
  }

  async function changeOwned(
    caller: Caller,
    id: string,
    decide: Parameters<Jobs["change"]>[2],
  ): Promise<Job> {
    const { catalogue } = await tenants.fresh(caller.tenant);
    return jobs.change(caller, id, (job) => checkJobTeams(caller, catalogue, job) ?? decide(job));
  }

  return {
    calibrate: async ({ name, optimiser = null, ...request }, caller) => {
      const skill = activeSkill(await tenants.fresh(caller.tenant), name);
      orRefuse(checkTeam(caller, skill) ?? purgedRefusal({ skill, version: latestVersion(skill) }));
      if (optimiser === "model" && !endpointOf(platform.config)) {
        throw new Problem("invalid_input", NO_MODEL);
      }
      const host = await ensureHost(platform, caller, name);
      const job = await jobs.queue(caller, { skill: name, host, optimiser, ...request });
      return describe(caller.tenant, job);
    },

    calibrateAll: async ({ optimiser = null, ...request }, caller) => {
      const host = await ensureHost(platform, caller, ALL_SKILLS);
      const teams = isAdmin(caller) ? undefined : (caller.teams ?? []);
      const job = await jobs.queue(caller, {
        skill: null,
        teams,
        host,
        optimiser,
        ...request,
      });
      return describe(caller.tenant, job);
    },

    listJobs: async ({ name, status, team, source, ...request }, { tenant }) => {
      const all = await jobs.all(tenant);
      const { catalogue } = await tenants.fresh(tenant);
      // A job for all skills names none, so a team or a source leaves it out.
      const isOwned = ({ skill, skills = [] }: Job): boolean =>
        (team ?? source) === undefined ||
        (skill ? [skill] : skills).some((each) =>
          matchesOwnership(catalogue.skills.get(each) ?? {}, { team, source }),
        );
      const wanted = (job: Job): boolean =>
        (!name || job.skill === name) && (!status || job.status === status) && isOwned(job);
      const { items, nextCursor } = newestFirst(all, request, wanted);
      return { jobs: items.map((job) => listed(job, catalogue)), nextCursor };
    },

    getJob: async ({ id }, { tenant }) => describe(tenant, await jobs.get(tenant, id)),

    applyJob: async ({ id }, caller) => {
      const { tenant } = caller;
      let made: { name: string; number: number }[] | undefined;
      const applied = await changeOwned(caller, id, async (job) => {
        const refusal = made ? undefined : checkProposed(job);
        if (refusal) return refusal;
        const changes = await changesOf(tenant, job);
        made ??= await applyChanges(platform, caller, await tenants.fresh(tenant), job, changes);
        return markApplied(job, made);
      });
      const { catalogue } = await tenants.fresh(tenant);
      return {
        ...(await describe(tenant, applied)),
        position: catalogue.lastEvent?.position ?? "",
      };
    },

    reviewJob: async ({ id, decision, notes }, caller) => {
      const reviewed = await changeOwned(caller, id, (job) =>
        review(job, { decision, notes, readsNotes: readsNotes(job) }),
      );
      return describe(caller.tenant, reviewed);
    },

    cancelJob: async ({ id }, caller) =>
      describe(caller.tenant, await changeOwned(caller, id, cancel)),
  };
}

function warningsOf({ status }: Job, result: JobResult, scorer: string): string[] {
  if (result.erased) return [ERASED];
  if (status !== "proposed") return [];
  return [
    ...(result.reports ? [keptForGood(result.reports.length, result)] : []),
    ...(result.scorer === scorer ? [] : [otherScorer(result, scorer)]),
  ];
}

function keptForGood(count: number, { optimiser }: JobResult): string {
  const copies = optimiser === "model" ? "may copy" : "copies";
  const reports = count === 1 ? "an accepted report" : `${count} accepted reports`;
  return `Applying this job ${copies} end users' words from ${reports} into a version, which keeps them for good. After that they can no longer be erased.`;
}

/** The candidate can still be applied, since its versions get an impact check like any others. */
function otherScorer(result: JobResult, scorer: string): string {
  return `These counts were measured by ${scorerName(result)}, and may not hold for ${scorer}, which scores now. Request changes, or calibrate again, to measure anew.`;
}

function listed({ result, traceparent, tokenId, ...head }: Job, { skills }: Catalogue): ListedJob {
  const gated = (head.applied?.versions ?? []).flatMap(({ name, number }) => {
    const skill = skills.get(name);
    const version = skill?.versions[number - 1];
    const why = version && whyGated({ skill, version });
    return why ? { ref: exactReference(name, number), whyGated: why } : [];
  });
  return { ...head, gated };
}
