import { latestVersion } from "@skillplane/catalogue";
import { type Operations, type ParsedInput, Problem } from "@skillplane/contracts";
import { type Caller, type Handlers, type Platform, requireScope } from "@skillplane/service-kit";
import { fromWire } from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";
import { inheritOwnMetadata } from "../skills/candidates.ts";
import type { Skills } from "../skills/skills.ts";
import { retire, sourceOf, sync } from "./rules.ts";
import { checkThenApply, type Step } from "./steps.ts";

type SyncInput = ParsedInput<Operations["syncSkills"]>;

export function sourceHandlers(
  { store }: Platform,
  skills: Skills,
): Handlers<"syncSkills" | "pruneSource"> {
  function syncStep(upload: SyncInput["skills"][number], input: SyncInput, tenant: string): Step {
    const { files, folder, path } = upload;
    const { source, revision, force, takeOver, allowReserved, moreToCome } = input;
    const origin = { kind: "source" as const, source, path, ...revision };
    return {
      path,
      read: async () => {
        const uploaded = await offload(tenant, "prepare", files.map(fromWire), "sync", folder);
        return {
          name: uploaded.candidate.name,
          propose: async (skill) => {
            const prepared = skill
              ? await inheritOwnMetadata(uploaded, latestVersion(skill), store.blobs, tenant)
              : uploaded;
            const candidate = { ...prepared.candidate, origin, moreToCome };
            const proposal = sync(skill, { candidate, source, force, takeOver, allowReserved });
            return { proposal, blobs: prepared.blobs };
          },
        };
      },
    };
  }

  return {
    syncSkills: (input, caller) => {
      requireSource(caller, input.source);
      if (input.takeOver) requireScope(caller, "admin", "Taking a skill over");
      if (input.allowReserved) requireScope(caller, "admin", "Allowing a reserved name");
      const steps = input.skills.map((upload) => syncStep(upload, input, caller.tenant));
      return checkThenApply(skills, caller, steps, input.dryRun);
    },

    pruneSource: async ({ source, keep, force, dryRun }, caller) => {
      requireSource(caller, source);
      const kept = new Set(keep);
      await skills.checkRoomFor(caller.tenant, kept);

      const steps = [...(await skills.catalogue(caller.tenant)).skills.values()]
        .filter((skill) => !skill.archived && !kept.has(skill.name) && sourceOf(skill) === source)
        .map(
          (gone): Step => ({
            path: gone.name,
            read: async () => ({
              name: gone.name,
              propose: (skill = gone) => ({ proposal: retire(skill, { source, force }) }),
            }),
          }),
        );
      return checkThenApply(skills, caller, steps, dryRun);
    },
  };
}

/** A sync versions skills as a merge does, which is for admins, unless one has handed it over. */
function requireSource(caller: Caller, source: string): void {
  if (caller.source === undefined) {
    requireScope(caller, "admin", `Syncing with a token that is not bound to "${source}"`);
  } else if (caller.source !== source) {
    const detail = `This token is bound to the source "${caller.source}", not to "${source}".`;
    throw new Problem("forbidden", detail);
  }
}
