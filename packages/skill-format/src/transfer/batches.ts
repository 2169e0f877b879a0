import {
  type AuthoredImport,
  type ImportOptions,
  isProblem,
  nameUsedTwice,
  Problem,
} from "@skillplane/contracts";
import type { SkillFile } from "../files/skill-file.ts";
import type { FoundSkill } from "../find/found-skill.ts";
import { type ParsedSkill, readSkill } from "../read/read-skill.ts";
import { textOnly } from "../review/text-only.ts";

const BATCH_SKILLS = 50;
/** As base64, this still fits one bus message. */
const BATCH_BYTES = 640 * 1024;

type Found = Iterable<FoundSkill> | AsyncIterable<FoundSkill>;

/** What batching has to know of a skill. */
type SkillKey = Pick<ParsedSkill, "name" | "digest">;
type Identify = (files: SkillFile[], folder: string | undefined) => SkillKey | Promise<SkillKey>;

export function identify(files: SkillFile[], folder: string | undefined): SkillKey {
  const { name, digest } = readSkill(files, { folder });
  return { name, digest };
}

export interface ImportBatch {
  skills: FoundSkill[];
  moreToCome: boolean;
}

/**
 * Groups skills into batches that can be imported at once. No batch holds a name twice, so the
 * first skill of a name always wins it.
 */
export async function* importBatches(
  found: Found,
  options: Partial<ImportOptions> & { authored?: AuthoredImport },
  read: Identify = identify,
): AsyncIterable<ImportBatch> {
  const { onConflict, renameTo, dryRun, authored } = options;
  // Whether to refuse a second, different skill of the same name here. In a merge the two would
  // overwrite each other on every import. In a dry run the server stores nothing, so it would not
  // see the clash.
  const refusesDoubles = onConflict === "merge" || (dryRun && onConflict !== "rename");
  const firstByName = new Map<string, { source: string; digest: string }>();
  let batch = emptyBatch();

  for await (const item of renameTo || authored ? await onlyOne(found) : found) {
    const files = "files" in item ? item.files : [];
    const skill = await identityOf(
      options.textOnly ? { ...item, files: textOnly(files) } : item,
      read,
    );
    if (skill instanceof Problem) {
      // With `renameTo` the server gets to try it, since a missing name may be its only fault.
      batch.skills.push(renameTo ? item : refuse(item, skill));
      continue;
    }

    const bytes = files.reduce((sum, file) => sum + file.bytes.length, 0);
    const isFull = batch.skills.length >= BATCH_SKILLS || batch.bytes + bytes > BATCH_BYTES;
    if (batch.skills.length > 0 && (isFull || batch.names.has(skill.name))) {
      yield { skills: batch.skills, moreToCome: true };
      batch = emptyBatch();
    }

    const first = firstByName.get(skill.name) ?? { source: item.source, digest: skill.digest };
    firstByName.set(skill.name, first);
    const isDoubled = refusesDoubles && first.digest !== skill.digest;
    batch.skills.push(isDoubled ? refuse(item, nameUsedTwice(skill.name, first.source)) : item);
    batch.names.add(skill.name);
    batch.bytes += bytes;
  }
  if (batch.skills.length > 0) yield { skills: batch.skills, moreToCome: false };
}

async function identityOf(found: FoundSkill, read: Identify): Promise<SkillKey | Problem> {
  if ("problem" in found) return found.problem;
  try {
    const { name, digest } = await read(found.files, found.folder);
    return { name: found.naming?.name ?? name, digest };
  } catch (error) {
    if (isProblem(error)) return error;
    throw error;
  }
}

function emptyBatch(): { skills: FoundSkill[]; names: Set<string>; bytes: number } {
  return { skills: [], names: new Set(), bytes: 0 };
}

function refuse({ source, folder }: FoundSkill, problem: Problem): FoundSkill {
  return { source, folder, problem };
}

async function onlyOne(found: Found): Promise<FoundSkill[]> {
  const skills: FoundSkill[] = [];
  for await (const skill of found) {
    if (skills.push(skill) > 1) {
      const detail = "A new name fits one skill, as given fields do, and this import has several.";
      throw new Problem("invalid_input", detail);
    }
  }
  return skills;
}
