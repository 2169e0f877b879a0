import { type Handlers, type Platform, requireScope } from "@skillplane/service-kit";
import { checkText } from "./authoring.ts";
import { publish } from "./rules.ts";
import type { Changed, Propose, Skills } from "./skills.ts";
import { inheritOwnMetadata, prepareUpload } from "./uploads.ts";

export function publishingHandlers({ store }: Platform, skills: Skills): Handlers<"publishSkill"> {
  return {
    publishSkill: async (input, caller) => {
      const { details, merge, allowReserved, dryRun, origin, moreToCome } = input;
      if (merge) requireScope(caller, "admin", "Merging");
      if (allowReserved) requireScope(caller, "admin", "Allowing a reserved name");

      const uploaded = await prepareUpload(caller.tenant, input, "import");
      const { description } = { ...uploaded.draft.statedDetails, ...details };
      const refusal = details && checkText(undefined, description);
      if (refusal) throw refusal;

      const propose: Propose = async (skill) => {
        const prepared = await inheritOwnMetadata(uploaded, skill, store.blobs, caller.tenant);
        const draft = { ...prepared.draft, origin, moreToCome };
        const proposal = publish(skill, { draft, details, merge, allowReserved });
        return { proposal, blobs: prepared.blobs, allowSecrets: input.allowSecrets };
      };
      const { name } = uploaded.draft;
      const changed = await skills[dryRun ? "preview" : "change"](caller, name, propose);
      return { ...changed.skill, outcome: outcomeOf(changed) };
    },
  };
}

export function outcomeOf({ appended, state }: Changed): "created" | "versioned" | "unchanged" {
  if (!appended.includes("SkillVersioned")) return "unchanged";
  return state.versions.length === 1 ? "created" : "versioned";
}
