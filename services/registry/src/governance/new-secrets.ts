import { hash } from "node:crypto";
import type { FileEntry } from "@skillplane/contracts";
import { liveSecretsIn, maskSecrets, type SkillFile } from "@skillplane/skill-format";

export interface SecretLocation {
  /** A file's path, or else which of the skill's details it is. */
  file: string;
  line?: number;
  kind: string;
}

interface Search {
  files: FileEntry[];
  /** Among them are the bytes of those files. */
  blobs: Uint8Array[];
  /** What was at the same paths before. */
  replaced: SkillFile[];
  limit: number;
}

/** The secrets in some files that the files they replace did not hold. */
export function findNewSecrets({ files, blobs, replaced, limit }: Search): SecretLocation[] {
  const bytesByDigest = new Map(blobs.map((bytes) => [hash("sha256", bytes), bytes]));
  const locations: SecretLocation[] = [];
  for (const { path, digest } of files) {
    const before = replaced.find((file) => file.path === path)?.bytes ?? new Uint8Array();
    const known = new Set(Array.from(liveSecretsIn(path, before), ({ value }) => value));
    const bytes = bytesByDigest.get(digest) as Uint8Array;
    for (const { kind, value, line } of liveSecretsIn(path, bytes)) {
      if (known.has(value)) continue;
      locations.push({ file: maskSecrets(path), line: line(), kind });
      if (locations.length === limit) return locations;
    }
  }
  return locations;
}
