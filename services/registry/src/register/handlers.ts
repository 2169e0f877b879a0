import { filesToBuildOn, whyGated } from "@skillplane/catalogue";
import {
  checkNewName,
  deriveName,
  exactReference,
  Problem,
  type SkillDefinition,
} from "@skillplane/contracts";
import type { Handlers, Platform } from "@skillplane/service-kit";
import type { SkillEdit } from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";
import { checkText } from "../skills/authoring.ts";
import { outcomeOf } from "../skills/publishing.ts";
import type { Skills } from "../skills/skills.ts";
import { baseFor, olderReleaseFindings, register, registeredAs } from "./rules.ts";

export function registerHandlers({ store }: Platform, skills: Skills): Handlers<"registerSkill"> {
  return {
    registerSkill: async ({ allowSecrets, ...definition }, caller) => {
      const { skillId, version, description, category, tags, owner } = definition;
      const name = deriveName(skillId);
      // Whether a reserved name is refused depends on whether the skill exists.
      const refusal =
        checkNewName(name, true) ?? checkText(undefined, description) ?? checkTools(definition);
      if (refusal) throw refusal;

      const changed = await skills.change(caller, name, async (skill) => {
        const entries = skill ? filesToBuildOn(baseFor(skill, version)) : [];
        const base = await store.blobs.withBytes(caller.tenant, entries);
        const files = await offload(caller.tenant, "editSkill", base, {
          ...editOf(definition),
          name,
        });
        const { draft, blobs } = await offload(caller.tenant, "prepare", files, "register", name);
        const details = { description, category, tags, owner };
        return { proposal: register(skill, { draft, version, details }), blobs, allowSecrets };
      });

      const made = registeredAs(changed.state, version);
      if (!made) throw new Error(`Registering left "${name}" without the version ${version}.`);
      return {
        skillId,
        version,
        name,
        ref: exactReference(name, made.number),
        digest: made.digest,
        outcome: outcomeOf(changed),
        whyGated: whyGated({ skill: changed.state, version: made }),
        findings: [...made.findings, ...olderReleaseFindings(changed.state, made)],
        position: changed.skill.position,
      };
    },
  };
}

function checkTools({ tools, optionalTools }: SkillDefinition): Problem | undefined {
  const both = optionalTools.find((tool) => tools.includes(tool));
  if (both === undefined) return undefined;
  return new Problem("invalid_input", `optionalTools: "${both}" is also in tools. Remove one.`);
}

/** A definition is complete: a field that it leaves out is removed from the base version. */
function editOf(definition: SkillDefinition): SkillEdit {
  return {
    version: definition.version,
    summary: definition.description,
    content: definition.content,
    requiredTools: definition.tools,
    optionalTools: definition.optionalTools,
    maxToolCalls: definition.maxToolCalls ?? null,
    dependsOn: definition.dependsOn,
    contract: { input: definition.input, output: definition.output },
    permissions: definition.permissions,
    model: definition.model,
    validation: definition.validation,
    clusterAffinity: [definition.clusterAffinity].flat(),
  };
}
