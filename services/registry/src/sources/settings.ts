import { isDeepStrictEqual } from "node:util";
import { checkEtag, etagOf, lastSync, type Skill, withEtag } from "@skillplane/catalogue";
import type { SourceEvent, SourceSettings, SourceSkill } from "@skillplane/contracts";
import type { Handlers, Platform } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import { requireSource } from "./access.ts";

export function settingsHandlers(
  { events }: Platform,
  skills: Skills,
): Handlers<"getSource" | "configureSource"> {
  return {
    getSource: async ({ source }, { tenant }) => {
      const history = await events.read<SourceEvent>(streamOf(tenant, source));
      const catalogue = await skills.catalogue(tenant);
      const own = [...catalogue.skills.values()].filter((skill) => skill.source === source);
      own.sort((a, b) => Date.parse(a.updatedAt) - Date.parse(b.updatedAt));
      return { source, ...withEtag(settingsAfter(history)), skills: own.map(describe) };
    },

    configureSource: async ({ source, etag, ...settings }, caller) => {
      requireSource(caller, { source });
      const { position } = await events.run<SourceEvent>({
        stream: streamOf(caller.tenant, source),
        actor: caller,
        decide: (history) => {
          const before = settingsAfter(history);
          if (isDeepStrictEqual(settings, before)) return [];
          const what = `the settings of the source "${source}"`;
          const stale = checkEtag({ expected: etag, actual: etagOf(before), what });
          return stale ?? [{ type: "SourceConfigured", data: { source, ...settings } }];
        },
      });
      return { source, ...withEtag(settings), position };
    },
  };
}

function settingsAfter(history: readonly SourceEvent[]): SourceSettings {
  const { prefix = null, exclude = [] } = history.at(-1)?.data ?? {};
  return { prefix, exclude };
}

function describe(skill: Skill): SourceSkill {
  const { name, archived, archival } = skill;
  const { origin, naming } = lastSync(skill) ?? {};
  const path = origin?.path ?? "";
  if (archived) return { name, status: "archived", path, naming };
  return { name, status: archival ? "retiring" : "active", path, naming };
}

function streamOf(tenant: string, source: string): string {
  return `source/${tenant}/${encodeURIComponent(source)}`;
}
