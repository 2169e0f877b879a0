import { isDeepStrictEqual } from "node:util";
import { latestVersion, purgedRefusal, type Skill, usesOf } from "@skillplane/catalogue";
import {
  authoredFiles,
  checkNewName,
  isSummaryCut,
  orRefuse,
  Problem,
  parseInput,
} from "@skillplane/contracts";
import type { Handlers, Platform } from "@skillplane/service-kit";
import { hasMarkupTag, type SkillEdit } from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";
import type { Prepared } from "./prepare.ts";
import { archive, create, restore, reviseWithStatus, unlessSkillChanged } from "./rules.ts";
import type { Skills } from "./skills.ts";

export function authoringHandlers(
  { store }: Platform,
  skills: Skills,
): Handlers<"createSkill" | "reviseSkill" | "archiveSkill" | "restoreSkill"> {
  async function edited(
    tenant: string,
    skill: Skill,
    edit: SkillEdit,
  ): Promise<Prepared | undefined> {
    const version = latestVersion(skill);
    const { files, fields, naming } = version;
    // A form sends the summary back unchanged, which must not overwrite a longer description.
    const summary = edit.summary === fields.summary ? undefined : edit.summary;
    // Nor may it overwrite the names that the files give to the dependencies.
    const keepsDependencies = naming && isDeepStrictEqual(edit.dependsOn, fields.dependsOn);
    const changes = { ...edit, summary, dependsOn: keepsDependencies ? undefined : edit.dependsOn };
    if (Object.values(changes).every((value) => value === undefined)) return undefined;
    orRefuse(purgedRefusal({ skill, version }));
    if (!isSummaryCut(version)) parseInput(authoredFiles.partial(), { summary });
    const before = await store.blobs.withBytes(tenant, files);
    const after = await offload(tenant, "editSkill", before, changes);
    // Dependencies that an edit writes have the catalogue's names already.
    const kept = naming && changes.dependsOn ? { ...naming, references: undefined } : naming;
    return offload(tenant, "prepare", after, "edit", skill.name, kept);
  }

  return {
    createSkill: async ({ allowSecrets, ...authored }, caller) => {
      const { description, tags, category, owner, metadata, ...edit } = authored;
      const refusal = checkNewName(edit.name, false) ?? checkText(edit.summary, description);
      if (refusal) throw refusal;

      const { tenant } = caller;
      const files = await offload(tenant, "editSkill", [], edit);
      const { draft, blobs } = await offload(tenant, "prepare", files, "create", edit.name);
      const details = {
        description: description ?? edit.summary,
        tags: tags ?? [],
        category: category ?? null,
        owner: owner ?? null,
        ...(metadata && { metadata }),
      };
      const changed = await skills.change(caller, edit.name, (skill) => ({
        proposal: create(skill, { draft, details, allowReserved: false }),
        blobs,
        allowSecrets,
      }));
      return changed.skill;
    },

    reviseSkill: async (input, caller) => {
      const { name, etag, baseVersion, job, moreToCome, status, allowSecrets, ...authored } = input;
      const { description, tags, category, owner, metadata, ...edit } = authored;
      const changed = await skills.changeExisting(caller, name, async (skill) => {
        const newDescription = description === skill.details.description ? undefined : description;
        const refusal = checkText(edit.summary, newDescription);
        if (refusal) return { proposal: refusal };

        const prepared = await edited(caller.tenant, skill, edit);
        const details = { description, tags, category, owner, metadata };
        const cause = job === undefined ? {} : ({ cause: "calibration", job, moreToCome } as const);
        const draft = prepared && { ...prepared.draft, ...cause };
        const proposal = reviseWithStatus(skill, { draft, details, baseVersion }, status);
        return {
          proposal: unlessSkillChanged(skill, etag, proposal),
          blobs: prepared?.blobs,
          allowSecrets,
        };
      });
      return changed.skill;
    },

    archiveSkill: async ({ name, etag }, caller) => {
      const changed = await skills.changeExisting(caller, name, (skill) => ({
        proposal: unlessSkillChanged(skill, etag, archive(skill)),
      }));
      return { ...changed.skill, affected: usesOf(await skills.catalogue(caller.tenant), name) };
    },

    restoreSkill: async ({ name, etag }, caller) => {
      const changed = await skills.changeExisting(caller, name, (skill) => ({
        proposal: unlessSkillChanged(skill, etag, restore(skill)),
      }));
      return changed.skill;
    },
  };
}

/** Both texts end up in prompts, where a tag could pass for the prompt's own structure. */
export function checkText(
  summary: string | undefined,
  description: string | undefined,
): Problem | undefined {
  for (const [field, text] of Object.entries({ summary, description })) {
    if (text !== undefined && hasMarkupTag(text)) {
      return new Problem("invalid_input", `${field}: must not hold XML-like tags such as <this>.`);
    }
  }
  return undefined;
}
