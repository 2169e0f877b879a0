import type { ImportedSkill } from "@skillplane/contracts";
import { START } from "@skillplane/event-store";
import { type Caller, type Handlers, type Platform, requireScope } from "@skillplane/service-kit";
import {
  type FoundSkill,
  findSkillsInZip,
  fromWire,
  importBatches,
  SkipNotes,
} from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";
import { type Imported, type ImportJob, importBatch } from "./import-batch.ts";

export function importHandlers(platform: Platform): Handlers<"importSkills" | "importArchive"> {
  async function importAll(
    found: Iterable<FoundSkill> | AsyncIterable<FoundSkill>,
    options: ImportJob["options"],
    caller: Caller,
  ): Promise<{ skills: ImportedSkill[]; position: string }> {
    if (options.onConflict === "merge") requireScope(caller, "admin", "Merging");
    if (options.allowReserved) requireScope(caller, "admin", "Allowing a reserved name");
    if (options.allowSecrets) requireScope(caller, "admin", "Allowing secrets");

    const imported: Imported[] = [];
    const wouldCreate: ImportJob["wouldCreate"] = new Map();
    const batches = importBatches(found, options, (files, folder) =>
      offload(caller.tenant, "identify", files, folder),
    );
    for await (const batch of batches) {
      const moreToCome = batch.moreToCome || options.moreToCome;
      const job = { platform, caller, options: { ...options, moreToCome }, wouldCreate };
      imported.push(...(await importBatch(job, batch.skills)));
    }
    const positions = imported.map(({ position }) => position).sort();
    return { skills: imported.map(({ report }) => report), position: positions.at(-1) ?? START };
  }

  return {
    importSkills: ({ skills, ...options }, caller) => {
      const found = skills.map(({ files, folder, naming, source, origin }, index) => ({
        source: source ?? folder ?? `skill ${index + 1}`,
        folder,
        naming,
        origin,
        files: files.map(fromWire),
      }));
      return importAll(found, options, caller);
    },

    importArchive: async ({ archive, ...options }, caller, reserve) => {
      const skipped = new SkipNotes();
      const found = findSkillsInZip(Buffer.from(archive, "base64"), "upload.zip", {
        beforeInflating: reserve,
        list: (zip) => offload(caller.tenant, "listZip", zip),
        onSkipped: skipped.add,
      });
      const report = await importAll(found, options, caller);
      return { ...report, warnings: skipped.sentences };
    },
  };
}
