import { describeLabels, resolveVersion, type Skill, unlessStale } from "@skillplane/catalogue";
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
    { name, etag }: { name: string; etag?: string },
    rule: (skill: Skill) => Decision<SkillEvent>,
  ): Promise<SkillLabels & { position: string }> {
    const changed = await skills.changeExisting(caller, name, (skill) => ({
      proposal: unlessStale(rule(skill), {
        expected: etag,
        actual: describeLabels(skill).etag,
        what: `the set of labels of "${name}"`,
      }),
    }));
    return { ...describeLabels(changed.state), position: changed.skill.position };
  }

  return {
    listLabels: async ({ name }, { tenant }) => describeLabels(await skills.named(tenant, name)),

    setLabel: ({ label, version, ...target }, caller) =>
      relabel(caller, target, (skill) =>
        setLabel(skill, label, orRefuse(resolveVersion(skill, version))),
      ),

    removeLabel: ({ label, ...target }, caller) =>
      relabel(caller, target, (skill) => removeLabel(skill, label)),

    holdCurrent: ({ version, ...target }, caller) =>
      relabel(caller, target, (skill) =>
        holdCurrent(skill, version ? orRefuse(resolveVersion(skill, version)) : undefined),
      ),

    releaseCurrent: (target, caller) => relabel(caller, target, releaseCurrent),

    releaseVersion: ({ name, version, reason }, caller) =>
      relabel(caller, { name }, (skill) =>
        override(skill, orRefuse(resolveVersion(skill, version)), reason),
      ),
  };
}
