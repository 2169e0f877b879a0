import type { Skill } from "@skillplane/catalogue";
import { type Operations, type ParsedInput, Problem } from "@skillplane/contracts";
import { type Caller, type Handlers, type Platform, requireScope } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import { inheritOwnMetadata, prepareUpload } from "../skills/uploads.ts";
import { checkArchiveLimit } from "./archive-limit.ts";
import { checkThenApply, type SyncItem } from "./check-then-apply.ts";
import { retire, sourceOf, sync } from "./rules.ts";

type SyncInput = ParsedInput<Operations["syncSkills"]>;

export function sourceHandlers(
  { store }: Platform,
  skills: Skills,
): Handlers<"syncSkills" | "pruneSource"> {
  function syncItem(
    upload: SyncInput["skills"][number],
    input: SyncInput,
    tenant: string,
  ): SyncItem {
    const { path } = upload;
    const { source, revision, moreToCome } = input;
    const origin = { kind: "source" as const, source, path, ...revision };
    return {
      path,
      read: async () => {
        const uploaded = await prepareUpload(tenant, upload, "sync");
        return {
          name: uploaded.draft.name,
          propose: async (skill) => {
            const prepared = await inheritOwnMetadata(uploaded, skill, store.blobs, tenant);
            const draft = { ...prepared.draft, origin, moreToCome };
            const treeFiles = uploaded.draft.files;
            const proposal = sync(skill, { ...input, draft, treeFiles });
            return { proposal, blobs: prepared.blobs, allowSecrets: input.allowSecrets };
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
      const items = input.skills.map((upload) => syncItem(upload, input, caller.tenant));
      return checkThenApply(skills, caller, items, input.dryRun);
    },

    pruneSource: async ({ source, keep, force, dryRun, archiveUpTo }, caller) => {
      requireSource(caller, source);
      const kept = new Set(keep);
      await skills.checkRoomFor(caller.tenant, kept);

      const catalogue = await skills.catalogue(caller.tenant);
      const own = [...catalogue.skills.values()].filter((skill) => sourceOf(skill) === source);
      const gone = own.filter(({ name }) => !kept.has(name));
      const leaving = gone.filter(isActive);
      const refusal = checkArchiveLimit({
        source,
        total: own.filter(isActive).length,
        leaving: leaving.map(({ name }) => name),
        archiveUpTo,
      });
      if (refusal) throw refusal;

      // A repeat under an idempotency key also reports those that its first attempt archived.
      const items = (caller.command && !dryRun ? gone : leaving).map(
        (known): SyncItem => ({
          path: known.name,
          read: async () => ({
            name: known.name,
            propose: (skill = known) => ({ proposal: retire(skill, { source, force }) }),
          }),
        }),
      );
      const report = await checkThenApply(skills, caller, items, dryRun);
      return { ...report, skills: report.skills.filter(({ status }) => status !== "unchanged") };
    },
  };
}

function isActive({ archived }: Skill): boolean {
  return !archived;
}

/** A sync overwrites skills, as a merge does. So it needs an admin, or a token bound to this source. */
function requireSource(caller: Caller, source: string): void {
  if (caller.source === undefined) {
    requireScope(caller, "admin", `Syncing with a token that is not bound to "${source}"`);
  } else if (caller.source !== source) {
    const detail = `This token is bound to the source "${caller.source}", not to "${source}".`;
    throw new Problem("forbidden", detail);
  }
}
