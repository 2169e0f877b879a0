import { latestVersion } from "@skillplane/catalogue";
import { type Handlers, type Platform, requireScope } from "@skillplane/service-kit";
import { fromWire } from "@skillplane/skill-format";
import { inheritOwnMetadata, prepare } from "./candidates.ts";
import { publish } from "./rules.ts";
import type { Changed, Skills } from "./skills.ts";

export function publishingHandlers({ store }: Platform, skills: Skills): Handlers<"publishSkill"> {
  return {
    publishSkill: async ({ files, folder, merge, allowReserved }, caller) => {
      if (merge) requireScope(caller, "admin", "Merging");
      if (allowReserved) requireScope(caller, "admin", "Allowing a reserved name");

      const uploaded = prepare(files.map(fromWire), "import", folder);
      const changed = await skills.change(caller, uploaded.candidate.name, async (skill) => {
        const { candidate, blobs } = skill
          ? await inheritOwnMetadata(uploaded, latestVersion(skill), store.blobs, caller.tenant)
          : uploaded;
        return { decision: publish(skill, { candidate, merge, allowReserved }), blobs };
      });
      return { ...changed.skill, outcome: outcomeOf(changed) };
    },
  };
}

export function outcomeOf({ appended, state }: Changed): "created" | "versioned" | "unchanged" {
  if (!appended.includes("SkillVersioned")) return "unchanged";
  return state.versions.length === 1 ? "created" : "versioned";
}
