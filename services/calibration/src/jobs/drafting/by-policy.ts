import { latestVersion, type Skill } from "@skillplane/catalogue";
import { groupBy, needsExamples } from "@skillplane/contracts";
import { batches } from "@skillplane/event-store";
import { type Platform, systemActor } from "@skillplane/service-kit";
import { shortId } from "../../streams.ts";
import type { Tenants } from "../../tenants.ts";
import { ALL_SKILLS, ensureHost } from "../../workspace/stream.ts";
import type { Jobs } from "../jobs.ts";

const POLL_MS = 500;
/** So that the names fit in one event. */
const SKILLS_PER_JOB = 10_000;
const ID_DIGITS = 32;

/** Queues a job for new skills, in the tenants whose policy has `draftExamples`. */
export function startDraftingByPolicy(platform: Platform, tenants: Tenants, jobs: Jobs): void {
  async function queueDue(tenant: string): Promise<void> {
    const { catalogue, newSkills } = await tenants.fresh(tenant);
    const due = newSkills.due();
    const queued = new Set((await jobs.all(tenant)).flatMap(({ skills = [] }) => skills));
    const waiting = due
      .filter((name) => !queued.has(name))
      .flatMap((name) => catalogue.skills.get(name) ?? [])
      .filter((skill) => !skill.archived && needsExamples(latestVersion(skill).fields));
    for (const names of namesByTeam(waiting)) {
      for (const skills of batches(names, { maxItems: SKILLS_PER_JOB }))
        await queue(tenant, skills);
    }
    newSkills.settle(due);
  }

  async function queue(tenant: string, skills: string[]): Promise<void> {
    const actor = systemActor(tenant);
    const host = await ensureHost(platform, actor, ALL_SKILLS);
    // Every replica sends the same command, and so they queue one job between them.
    const id = shortId(skills, ID_DIGITS);
    const request = { skill: null, skills, host, optimiser: null, notes: "", labels: {} };
    await jobs.queue({ ...actor, command: { id, digest: id } }, request);
  }

  platform.lifecycle.every(POLL_MS, "queue jobs for new skills", async () => {
    for (const [tenant, { newSkills }] of tenants.all()) {
      if (newSkills.due().length > 0) await queueDue(tenant);
    }
  });
}

/** A job is applied by someone who may change all of its skills, so each team gets its own. */
function namesByTeam(skills: readonly Skill[]): string[][] {
  const byTeam = groupBy(skills, ({ team = null }) => team);
  return [...byTeam.values()].map((owned) => owned.map(({ name }) => name));
}
