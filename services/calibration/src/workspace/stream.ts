import { checkEtag, etagOf } from "@skillplane/catalogue";
import type { WorkspaceEvent } from "@skillplane/contracts";
import type { Actor, Platform } from "@skillplane/service-kit";
import { runRetrying } from "../streams.ts";

/** Stands for every skill at once. No skill can have this name. */
export const ALL_SKILLS = "*";

interface Workspace {
  /** The id of the pinned run. */
  baseline: string | undefined;
  host: string | undefined;
}

export async function readWorkspace(
  { events }: Platform,
  tenant: string,
  skill: string,
): Promise<Workspace> {
  return foldWorkspace(await events.read<WorkspaceEvent>(streamOf(tenant, skill)));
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
      const pinned = foldWorkspace(history).baseline;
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

/** Records the `skill::name` host that a job runs on. The registry never lists it as an agent. */
export async function ensureHost(platform: Platform, actor: Actor, skill: string): Promise<string> {
  const host = `skill::${skill}`;
  await runRetrying<WorkspaceEvent>(platform, {
    stream: streamOf(actor.tenant, skill),
    actor,
    decide: (history) =>
      foldWorkspace(history).host ? [] : [{ type: "HiddenHostCreated", data: { host } }],
  });
  return host;
}

function foldWorkspace(history: readonly WorkspaceEvent[]): Workspace {
  return {
    baseline: history.findLast((event) => event.type === "BaselinePinned")?.data.run,
    host: history.find((event) => event.type === "HiddenHostCreated")?.data.host,
  };
}

function streamOf(tenant: string, skill: string): string {
  return `workspace/${tenant}/${skill}`;
}
