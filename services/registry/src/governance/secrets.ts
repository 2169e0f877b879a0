import { filesToBuildOn, latestVersion, type Skill } from "@skillplane/catalogue";
import { Problem, type SkillEvent } from "@skillplane/contracts";
import type { Blobs } from "@skillplane/event-store";
import { type LiveSecret, liveSecretsIn } from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";
import type { SecretLocation } from "./new-secrets.ts";

const NAMED_SECRETS = 5;

interface Write {
  tenant: string;
  skill: Skill | undefined;
  events: SkillEvent[];
  /** The bytes that a new version names. */
  blobs: Uint8Array[];
}

/**
 * Why a write would store a secret, if it would. Only what is new to the skill counts, so one that
 * already holds a secret or a false alarm can still be edited, calibrated and rolled back.
 */
export async function secretRefusal(store: Blobs, write: Write): Promise<Problem | undefined> {
  const inFiles = await newInFiles(store, write);
  const locations = inFiles.length > 0 ? inFiles : newInDetails(write);
  if (locations.length === 0) return undefined;

  const named = locations.slice(0, NAMED_SECRETS);
  const sentences = named.map(
    ({ file, line, kind }) => `${line ? `${file}:${line}` : file} holds what looks like ${kind}.`,
  );
  if (locations.length > NAMED_SECRETS) sentences.push("There are more.");
  return new Problem(
    "secret_found",
    `${sentences.join(" ")} Nothing was stored. Remove it and revoke it. ` +
      "An admin can let a false alarm through with --allow-secrets (`allowSecrets` in the API).",
    { name: write.events[0]?.data.name, secrets: named },
  );
}

async function newInFiles(
  store: Blobs,
  { tenant, skill, events, blobs }: Write,
): Promise<SecretLocation[]> {
  const made = events.find((event) => event.type === "SkillVersioned")?.data;
  if (!made?.findings.some(({ rule }) => rule === "secret")) return [];

  const stored = new Set(skill?.versions.flatMap(filesToBuildOn).map(({ digest }) => digest));
  const files = made.files.filter(({ digest }) => !stored.has(digest));
  const paths = new Set(files.map(({ path }) => path));
  const newest = skill ? filesToBuildOn(latestVersion(skill)) : [];
  const replaced = await store.withBytes(
    tenant,
    newest.filter(({ path }) => paths.has(path)),
  );
  return offload(tenant, "findNewSecrets", { files, blobs, replaced, limit: NAMED_SECRETS + 1 });
}

/**
 * Secrets in a skill's details, such as its description. Details are stored in the log itself, from
 * which a purge cannot remove them.
 */
function newInDetails({ skill, events }: Write): SecretLocation[] {
  // Details that come from the files were already checked as part of those files.
  const made = events.find((event) => event.type === "SkillVersioned")?.data;
  const judged = secretsInValue([skill?.details, made?.statedDetails, made?.fields.summary]);
  const known = new Set(judged.map(({ value }) => value));
  return events
    .flatMap(({ data }) => ("details" in data ? Object.entries(data.details) : []))
    .flatMap(([detail, stated]) =>
      secretsInValue(stated)
        .filter(({ value }) => !known.has(value))
        .map(({ kind }) => ({ file: `The skill's ${detail}`, kind })),
    );
}

function secretsInValue(value: unknown): LiveSecret[] {
  // Without JSON's escapes, which would join a key to the line before it.
  const text = JSON.stringify(value ?? "")
    .replace(/\\[nrt]/g, " ")
    .replaceAll("\\", "");
  return [...liveSecretsIn("", Buffer.from(text))];
}
