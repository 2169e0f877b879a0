import type { Catalogue, Resolved, Version } from "@skillplane/catalogue";
import { exactReference } from "@skillplane/contracts";

export function blobsOf({
  contentDigest,
  files,
}: Pick<Version, "contentDigest" | "files">): string[] {
  return [contentDigest, ...files.map(({ digest }) => digest)];
}

export function allVersions({ skills }: Catalogue): Resolved[] {
  return [...skills.values()].flatMap((skill) =>
    skill.versions.map((version) => ({ skill, version })),
  );
}

/** For each blob of these versions, the references of the unpurged versions that have it too. */
export function blobUsers(catalogue: Catalogue, purged: readonly Version[]): Map<string, string[]> {
  const users = new Map<string, string[]>(purged.flatMap(blobsOf).map((digest) => [digest, []]));
  for (const { skill, version } of allVersions(catalogue)) {
    if (version.purged) continue;
    for (const digest of new Set(blobsOf(version))) {
      users.get(digest)?.push(exactReference(skill.name, version.number));
    }
  }
  return users;
}
