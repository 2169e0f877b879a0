import { checkEtag, etagOf } from "@skillplane/catalogue";
import type { WorkspaceEvent } from "@skillplane/contracts";
import type { Actor, Platform } from "@skillplane/service-kit";
import { runRetrying } from "../streams.ts";

/** Stands for every skill at once. No skill can have this name. */
export const ALL_SKILLS = "*";

export async function baselineOf(
  platform: Platform,
  tenant: string,
  skill: string,
): Promise<string | undefined> {
  return pinnedIn(await read(platform, tenant, skill));
}

export async function pinBaseline(
  platform: Platform,
  actor: Actor,
  { name: skill, run, etag }: { name: string; run: string; etag?: string },
): Promise<void> {
  await runRetrying<WorkspaceEvent>(platform, {
    stream: streamOf(actor.tenant, skill),
    actor,
    decide: (history) => {
      const pinned = pinnedIn(history);
      if (pinned === run) return [];
      const what = `the baseline of "${skill}"`;
      const stale = checkEtag({ expected: etag, actual: baselineEtag(pinned), what });
      return stale ?? [{ type: "BaselinePinned", data: { skill, run } }];
    },
  });
}

export function baselineEtag(run: string | undefined): string {
  return etagOf({ run });
}

export async function hostOf(
  platform: Platform,
  tenant: string,
  skill: string,
): Promise<string | undefined> {
  return hostIn(await read(platform, tenant, skill));
}

/** Records the `skill::name` host that a job runs on. The registry never lists it as an agent. */
export async function ensureHost(platform: Platform, actor: Actor, skill: string): Promise<string> {
  const host = `skill::${skill}`;
  await runRetrying<WorkspaceEvent>(platform, {
    stream: streamOf(actor.tenant, skill),
    actor,
    decide: (history) => (hostIn(history) ? [] : [{ type: "HiddenHostCreated", data: { host } }]),
  });
  return host;
}

function pinnedIn(history: readonly WorkspaceEvent[]): string | undefined {
  return history.findLast((event) => event.type === "BaselinePinned")?.data.run;
}

function hostIn(history: readonly WorkspaceEvent[]): string | undefined {
  return history.find((event) => event.type === "HiddenHostCreated")?.data.host;
}

function read({ events }: Platform, tenant: string, skill: string): Promise<WorkspaceEvent[]> {
  return events.read<WorkspaceEvent>(streamOf(tenant, skill));
}

function streamOf(tenant: string, skill: string): string {
  return `workspace/${tenant}/${skill}`;
}
