import { resolveActive } from "@skillplane/catalogue";
import type { IndexedCatalogue } from "@skillplane/catalogue-index";
import {
  type AreaSkill,
  isAgentMetadata,
  operations,
  orRefuse,
  type SessionInfo,
} from "@skillplane/contracts";
import type { Handlers, Platform } from "@skillplane/service-kit";
import type { LiveIndex } from "../live/live-index.ts";
import { configure, describeSession, disable, enable, ifUnchanged } from "./session.ts";
import type { Sessions } from "./sessions.ts";

export function sessionHandlers(
  platform: Platform,
  live: LiveIndex,
  sessions: Sessions,
): Handlers<
  | "listSessions"
  | "getSession"
  | "updateSession"
  | "deleteSession"
  | "getSkillsArea"
  | "enableSkill"
  | "disableSkill"
> {
  return {
    listSessions: async (request, { tenant }) => {
      const { items, nextCursor } = await sessions.list(tenant, request);
      return { sessions: items.map(describeSession), nextCursor };
    },

    getSession: async ({ session, after }, { tenant }) => {
      await live.reach(after);
      return describeSession(await sessions.read(tenant, session));
    },

    updateSession: async ({ session, etag, after, ...settings }, { tenant }) => {
      const { catalogue } = await live.at(tenant, after);
      const change = ifUnchanged(etag, (before) => {
        // A pin whose skill was archived since must not stop the others from being changed.
        const added = settings.pinned?.filter((ref) => !before.settings.pinned.includes(ref));
        for (const ref of added ?? []) orRefuse(resolveActive(catalogue.skills, ref));
        return configure(before, settings);
      });
      return describeSession(await sessions.update(tenant, session, change));
    },

    deleteSession: async ({ session }, caller) => {
      const records = await sessions.delete(caller.tenant, session);
      const [{ reports }, { executions }] = await Promise.all([
        platform.call(operations.eraseMisses, { session }, caller),
        platform.call(operations.eraseSessionPayloads, { session }, caller),
      ]);
      return { session, records, reports, executions };
    },

    getSkillsArea: async ({ session, after }, { tenant }) => {
      const indexed = await live.at(tenant, after);
      const info = describeSession(await sessions.read(tenant, session));
      return { session: info, skills: skillsArea(indexed, info) };
    },

    enableSkill: async ({ session, name, etag, after }, { tenant }) => {
      const { catalogue } = await live.at(tenant, after);
      orRefuse(resolveActive(catalogue.skills, name));
      const change = ifUnchanged(etag, (s) => enable(s, name));
      return describeSession(await sessions.update(tenant, session, change));
    },

    disableSkill: async ({ session, name, etag, after }, { tenant }) => {
      await live.reach(after);
      const change = ifUnchanged(etag, (s) => disable(s, name));
      return describeSession(await sessions.update(tenant, session, change));
    },
  };
}

function skillsArea(indexed: IndexedCatalogue, { enabled, loaded }: SessionInfo): AreaSkill[] {
  const statuses = new Map<string, AreaSkill["status"]>();
  for (const name of enabled) statuses.set(name, loaded.includes(name) ? "loaded" : "enabled");

  return indexed.byName().map(({ name, summary, files }) => ({
    name,
    description: summary,
    tags: indexed.catalogue.skills.get(name)?.details.tags ?? [],
    hasScripts: files.some(isScript),
    hasResources: files.some((path) => !isScript(path) && !isAgentMetadata(path)),
    status: statuses.get(name) ?? "available",
  }));
}

function isScript(path: string): boolean {
  return path.startsWith("scripts/");
}
