import { describeLabels, resolveVersion, type Skill } from "@skillplane/catalogue";
import { orRefuse, type SkillEvent, type SkillLabels } from "@skillplane/contracts";
import type { Caller, Decision, Handlers } from "@skillplane/service-kit";
import { override } from "../gate/rules.ts";
import type { Skills } from "../skills/skills.ts";
import { holdCurrent, releaseCurrent, removeLabel, setLabel } from "./rules.ts";

export function labelHandlers(
  skills: Skills,
): Handlers<
  "listLabels" | "setLabel" | "removeLabel" | "holdCurrent" | "releaseCurrent" | "releaseVersion"
> {
  async function relabel(
    caller: Caller,
    name: string,
    rule: (skill: Skill) => Decision<SkillEvent>,
  ): Promise<SkillLabels & { position: string }> {
    const changed = await skills.changeExisting(caller, name, (skill) => ({
      proposal: rule(skill),
    }));
    return { ...describeLabels(changed.state), position: changed.skill.position };
  }

  return {
    listLabels: async ({ name }, { tenant }) => describeLabels(await skills.named(tenant, name)),

    setLabel: ({ name, label, version }, caller) =>
      relabel(caller, name, (skill) =>
        setLabel(skill, label, orRefuse(resolveVersion(skill, version))),
      ),

    removeLabel: ({ name, label }, caller) =>
      relabel(caller, name, (skill) => removeLabel(skill, label)),

    holdCurrent: ({ name, version }, caller) =>
      relabel(caller, name, (skill) =>
        holdCurrent(skill, version ? orRefuse(resolveVersion(skill, version)) : undefined),
      ),

    releaseCurrent: ({ name }, caller) => relabel(caller, name, releaseCurrent),

    releaseVersion: ({ name, version, reason }, caller) =>
      relabel(caller, name, (skill) =>
        override(skill, orRefuse(resolveVersion(skill, version)), reason),
      ),
  };
}
