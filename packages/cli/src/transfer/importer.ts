import type { Client } from "@skillplane/client";
import type { ImportedSkill, ImportOptions } from "@skillplane/contracts";
import {
  type FindOptions,
  type FoundSkill,
  findSkills,
  importBatches,
  type Names,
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

/** An identical copy is not sent. Its row follows its original's, and counts as no change. */
export function withCopies(rows: readonly ImportedSkill[], names: Names): ImportedSkill[] {
  const copies = new Map<string, string[]>();
  for (const [source, named] of names) {
    if ("copyOf" in named) copies.set(named.copyOf, [...(copies.get(named.copyOf) ?? []), source]);
  }
  return rows.flatMap((row) => {
    const status: ImportedSkill["status"] = row.status === "refused" ? "refused" : "unchanged";
    const sources = copies.get(row.source) ?? [];
    return [row, ...sources.map((source) => ({ ...row, source, status, findings: [] }))];
  });
}

export async function* findAll(
  paths: readonly string[],
  options?: FindOptions,
): AsyncIterable<FoundSkill> {
  for (const path of paths) yield* findSkills(path, options);
}
