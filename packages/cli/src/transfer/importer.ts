import type { Client } from "@skillplane/client";
import type { ImportedSkill, ImportOptions } from "@skillplane/contracts";
import {
  type FindOptions,
  type FoundSkill,
  findSkills,
  importBatches,
  toWire,
} from "@skillplane/skill-format";
import { Retrier } from "./retrier.ts";
import { sendBatches } from "./send-batches.ts";

/** Imports a tree of any size, a few skills to a request. */
export async function importFound(
  client: Client,
  found: AsyncIterable<FoundSkill>,
  options: Partial<ImportOptions>,
  retrier = new Retrier(),
  onProgress?: (done: number) => void,
): Promise<ImportedSkill[]> {
  const { rows } = await sendBatches(importBatches(found, options), {
    retrier,
    onProgress,
    send: (batch, moreToCome) => {
      const skills = batch.map(({ source, folder, naming, origin, files }) => ({
        source,
        folder,
        naming,
        origin,
        files: files.map(toWire),
      }));
      const input = { ...options, skills, moreToCome };
      return retrier.sendForRows((once) => client.importSkills(input, once));
    },
  });
  return rows;
}

export async function* findAll(
  paths: readonly string[],
  options?: FindOptions,
): AsyncIterable<FoundSkill> {
  for (const path of paths) yield* findSkills(path, options);
}
