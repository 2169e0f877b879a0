import type { Catalogue } from "./catalogue.ts";
import type { Resolved } from "./resolve.ts";

/**
 * The versions that wait at the release gate, each skill's oldest first. Those of archived
 * skills, and those that were purged or left behind by a rollback, wait for nothing.
 */
export function gatedVersions({ skills }: Pick<Catalogue, "skills">): Resolved[] {
  return [...skills.values()]
    .filter((skill) => !skill.archived)
    .flatMap((skill) =>
      skill.versions
        .filter(({ gated, leftBehind, purged }) => gated && !leftBehind && !purged)
        .map((version) => ({ skill, version })),
    );
}
