import { hash } from "node:crypto";
import {
  type AuthoredImport,
  type Finding,
  type GitOrigin,
  type ImportedSkill,
  type ImportOptions,
  isProblem,
  limits,
  type Naming,
  nameUsedTwice,
  type Operations,
  type Output,
  operations,
  Problem,
  refusedSkill,
} from "@skillplane/contracts";
import { START } from "@skillplane/event-store";
import { type Caller, type Platform, retryOnConflict } from "@skillplane/service-kit";
import { type FoundSkill, SKILL_MD, type SkillFile, textOnly } from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";

type Published = Output<Operations["publishSkill"]>;

export interface ImportJob {
  platform: Platform;
  caller: Caller;
  options: ImportOptions & { authored?: AuthoredImport; moreToCome?: boolean };
  /** A dry run stores nothing, so it notes here the skills that it would have created, by name. */
  wouldCreate: Map<string, { source: string; digest: string }>;
}

export interface Imported {
  report: ImportedSkill;
  position: string;
}

const MAX_RENAMES = 1000;

const ARCHIVED: Finding = {
  rule: "archived",
  severity: "warning",
  message: "The skill is archived, and is not selected until it is restored.",
  file: SKILL_MD,
};

/**
 * Skills that are published at once also commit together. Those to be renamed follow one by one, so
 * that no race decides who gets a name, and a dry run can foretell it.
 */
export async function importBatch(job: ImportJob, skills: FoundSkill[]): Promise<Imported[]> {
  const { renameTo, onConflict } = job.options;
  const imported = await Promise.all(
    skills.map((found) =>
      importOne(job, found, async (upload) =>
        publish(job, renameTo ? await renamed(job, upload, renameTo) : upload),
      ),
    ),
  );
  if (onConflict !== "rename" || renameTo) return imported;

  for (const [index, { report }] of imported.entries()) {
    if (report.code !== "name_taken") continue;
    imported[index] = await importOne(job, skills[index] as FoundSkill, (upload) =>
      publishUnderFreeName(job, upload, report.name),
    );
  }
  return imported;
}

/** A refusal is the skill's row in the report; only an outage is thrown. */
async function importOne(
  job: ImportJob,
  found: FoundSkill,
  store: (upload: Upload) => Promise<Published>,
): Promise<Imported> {
  try {
    if ("problem" in found) throw found.problem;
    const files = job.options.textOnly ? textOnly(found.files) : found.files;
    const published = await store({ ...found, files });
    const { name, ref, outcome, status, position } = published;
    const findings = [...published.findings, ...leftOut(found.files, files)];
    const report = {
      name,
      source: found.source,
      status: outcome,
      ref,
      whyGated: published.version.whyGated,
      findings: status === "archived" ? [...findings, ARCHIVED] : findings,
      error: null,
    };
    return { report, position };
  } catch (error) {
    if (!isProblem(error) || isProblem(error, "unavailable", "timeout", "rate_limited"))
      throw error;
    return { report: refusedSkill(found, error), position: START };
  }
}

function leftOut(all: SkillFile[], kept: SkillFile[]): Finding[] {
  const message = "Left out of this text-only import.";
  return all
    .filter((file) => !kept.includes(file))
    .map(({ path }) => ({ rule: "left-out", severity: "info", message, file: path }));
}

interface Upload {
  source: string;
  folder: string | undefined;
  files: SkillFile[];
  naming?: Naming | undefined;
  origin?: GitOrigin;
}

/** Tries `name-2`, `name-3` and so on. One that already holds these very files ends the search. */
async function publishUnderFreeName(
  job: ImportJob,
  upload: Upload,
  name: string,
): Promise<Published> {
  for (let number = 2; number <= MAX_RENAMES; number++) {
    const suffix = `-${number}`;
    const stem = [...name].slice(0, limits.nameCharacters - suffix.length).join("");
    try {
      return await publish(job, await renamed(job, upload, stem.replace(/-$/, "") + suffix));
    } catch (error) {
      if (!isProblem(error, "name_taken")) throw error;
    }
  }
  throw new Problem("name_taken", `"${name}" has no free number up to ${MAX_RENAMES}.`, { name });
}

async function renamed({ caller }: ImportJob, upload: Upload, name: string): Promise<Upload> {
  if (upload.naming) return { ...upload, naming: { ...upload.naming, name } };
  const files = await offload(caller.tenant, "editSkill", upload.files, { name });
  return { ...upload, folder: name, files };
}

async function publish(job: ImportJob, upload: Upload): Promise<Published> {
  const { source, folder, files, naming, origin } = upload;
  const { platform, caller, options } = job;
  const { fields, details } = options.authored ?? {};
  const edited = fields ? await offload(caller.tenant, "editSkill", files, fields) : files;
  const rest = {
    folder,
    naming,
    details,
    merge: options.onConflict === "merge",
    allowReserved: options.allowReserved,
    allowSecrets: options.allowSecrets,
    dryRun: options.dryRun,
    origin,
    moreToCome: options.moreToCome,
  };
  const input = (): Promise<Uint8Array> => offload(caller.tenant, "encodedPublish", edited, rest);
  const idempotencyKey = caller.command && hash("sha256", `${caller.command.id}/${source}`);

  const published = await retryOnConflict(() =>
    platform.call(operations.publishSkill, input, caller, { idempotencyKey }),
  );
  return options.dryRun ? afterEarlierSkills(job, source, published) : published;
}

/** What the registry would have answered, had it stored the dry run's earlier skills. */
function afterEarlierSkills(
  { wouldCreate }: ImportJob,
  source: string,
  published: Published,
): Published {
  const { name, outcome, version } = published;
  if (outcome !== "created") return published;
  const earlier = wouldCreate.get(name);
  if (earlier?.digest === version.digest) return { ...published, outcome: "unchanged" };
  if (earlier) throw nameUsedTwice(name, earlier.source);
  wouldCreate.set(name, { source, digest: version.digest });
  return published;
}
