import type { Client } from "@skillplane/client";
import {
  type ImportedSkill,
  type ImportOptions,
  isProblem,
  refusedSkill,
} from "@skillplane/contracts";
import { type FoundSkill, findSkills, importBatches, toWire } from "@skillplane/skill-format";

/**
 * Imports a tree of any size, a few skills to a request. If the server goes away, the report
 * ends with the skills that were under way, and still holds every one that it acknowledged.
 */
export async function importFound(
  client: Client,
  skills: AsyncIterable<FoundSkill>,
  options: Partial<ImportOptions>,
  onProgress?: (done: number) => void,
): Promise<ImportedSkill[]> {
  const report: ImportedSkill[] = [];
  for await (const { skills: batch, moreToCome } of importBatches(skills, options)) {
    try {
      report.push(...(await importBatch(client, batch, { ...options, moreToCome })));
    } catch (error) {
      if (!isProblem(error) || report.length === 0) throw error;
      return [...report, ...batch.map((found) => refusedSkill(found, error))];
    }
    onProgress?.(report.length);
  }
  return report;
}

export async function* findAll(paths: readonly string[]): AsyncIterable<FoundSkill> {
  for (const path of paths) yield* findSkills(path);
}

async function importBatch(
  client: Client,
  batch: FoundSkill[],
  options: Partial<ImportOptions> & { moreToCome: boolean },
): Promise<ImportedSkill[]> {
  const skills = batch.flatMap((found) =>
    "files" in found ? { ...found, files: found.files.map(toWire) } : [],
  );
  const answers =
    skills.length > 0 ? (await client.importSkills({ skills, ...options })).skills : [];
  return batch.flatMap((found) =>
    "problem" in found ? refusedSkill(found, found.problem) : (answers.shift() ?? []),
  );
}
