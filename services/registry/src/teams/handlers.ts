import type { Handlers } from "@skillplane/service-kit";
import { unlessSkillChanged } from "../skills/rules.ts";
import type { Skills } from "../skills/skills.ts";
import { assignTeam } from "./rules.ts";

export function teamHandlers(skills: Skills): Handlers<"assignTeam"> {
  return {
    assignTeam: async ({ name, team, etag }, caller) => {
      const changed = await skills.changeExisting(caller, name, (skill) => ({
        proposal: unlessSkillChanged(skill, etag, assignTeam(skill, team)),
      }));
      return changed.skill;
    },
  };
}
