import { createHash } from "node:crypto";
import type { Version } from "@skillplane/catalogue";
import type { VersionCause } from "@skillplane/contracts";
import type { Blobs } from "@skillplane/event-store";
import { OWN_METADATA_PATH, readSkill, type SkillFile } from "@skillplane/skill-format";
import type { Candidate } from "./rules.ts";

/** A candidate with the bytes that must be stored before an event may name them. */
export interface Prepared {
  candidate: Candidate;
  files: SkillFile[];
  blobs: Uint8Array[];
}

/** Every version is made from files by this one function, whatever the path it came by. */
export function prepare(files: SkillFile[], cause: VersionCause, folder?: string): Prepared {
  const skill = readSkill(files, { folder });
  const content = Buffer.from(skill.content);
  return {
    candidate: {
      name: skill.name,
      declaredVersion: skill.declaredVersion,
      digest: skill.digest,
      cause,
      fields: skill.fields,
      statedDetails: skill.details,
      contentDigest: createHash("sha256").update(content).digest("hex"),
      files: skill.entries,
      findings: skill.findings,
    },
    files: skill.files,
    blobs: [content, ...skill.files.map((file) => file.bytes)],
  };
}

/** An upstream copy knows nothing of our triggers, so it keeps those of the version before. */
export async function inheritOwnMetadata(
  prepared: Prepared,
  previous: Version,
  blobs: Blobs,
  tenant: string,
): Promise<Prepared> {
  const entry = previous.files.find(({ path }) => path === OWN_METADATA_PATH);
  if (!entry || prepared.files.some(({ path }) => path === OWN_METADATA_PATH)) return prepared;

  const inherited = await blobs.withBytes(tenant, [entry]);
  const { cause, name } = prepared.candidate;
  return prepare([...prepared.files, ...inherited], cause, name);
}
