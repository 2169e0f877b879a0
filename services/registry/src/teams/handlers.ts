import type { Handlers } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import { assignTeam } from "./rules.ts";

export function teamHandlers(skills: Skills): Handlers<"assignTeam"> {
  return {
    assignTeam: async ({ name, team }, caller) => {
      const changed = await skills.changeExisting(caller, name, (skill) => ({
        proposal: assignTeam(skill, team),
      }));
      return changed.skill;
    },
  };
}
