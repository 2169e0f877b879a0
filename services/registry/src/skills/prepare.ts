import { hash } from "node:crypto";
import type { Naming, VersionCause } from "@skillplane/contracts";
import { readSkill, type SkillFile } from "@skillplane/skill-format";
import type { VersionDraft } from "./rules.ts";

/** A draft version, with the bytes that must be stored before an event may name them. */
export interface Prepared {
  draft: VersionDraft;
  files: SkillFile[];
  blobs: Uint8Array[];
}

/** Every write makes its version here. Large files take seconds, so handlers offload it. */
export function prepare(
  files: SkillFile[],
  cause: VersionCause,
  folder?: string,
  naming?: Naming,
): Prepared {
  const skill = readSkill(files, { folder, naming });
  const content = Buffer.from(skill.content);
  return {
    draft: {
      name: skill.name,
      declaredVersion: skill.declaredVersion,
      digest: skill.digest,
      cause,
      ...(naming && { naming }),
      fields: skill.fields,
      statedDetails: skill.details,
      contentDigest: hash("sha256", content),
      files: skill.entries,
      findings: skill.findings,
    },
    files: skill.files,
    blobs: [content, ...skill.files.map((file) => file.bytes)],
  };
}
