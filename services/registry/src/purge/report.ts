import { type Catalogue, labelledVersion, type Resolved } from "@skillplane/catalogue";
import { CURRENT, exactReference, type PurgeReport } from "@skillplane/contracts";
import { SKILL_MD } from "@skillplane/skill-format";
import { allVersions, blobUsers } from "./blob-users.ts";

const NAMED_USERS = 10;

const UNREACHABLE = [
  "The log keeps the version's summary, triggers and other fields, and its files' names and digests.",
  "Earlier backups keep its files, and so do the database's own logs and snapshots until they are overwritten.",
  "Copies that other tenants adopted, or that anyone installed or exported, stay where they are.",
  "Test runs, impact checks and calibration jobs keep the scenarios and drafts that they quoted.",
];

type Remains = Pick<PurgeReport, "deleted" | "kept" | "current" | "adoptedCopies" | "unreachable">;

/** What is left of a tenant's purged version, there and elsewhere. */
export function remainsOf(
  catalogues: ReadonlyMap<string, Catalogue>,
  tenant: string,
  { skill, version }: Resolved,
): Remains {
  const users = blobUsers(catalogues.get(tenant) as Catalogue, [version]);
  const files = version.files.map(({ path, digest }) => {
    // The body of SKILL.md is a blob of its own, which outlives a change to the frontmatter.
    const blobs = path === SKILL_MD ? [digest, version.contentDigest] : [digest];
    const usedBy = new Set(blobs.flatMap((blob) => users.get(blob) ?? []));
    return { path, usedBy: [...usedBy].slice(0, NAMED_USERS) };
  });
  const adopted = [...catalogues.values()]
    .flatMap(allVersions)
    .filter(
      ({ version: { origin, purged } }) =>
        !purged &&
        origin?.kind === "tenant" &&
        origin.tenant === tenant &&
        origin.name === skill.name &&
        origin.digest === version.digest,
    );
  const current = labelledVersion(skill, CURRENT);
  return {
    deleted: files.filter(({ usedBy }) => usedBy.length === 0).map(({ path }) => path),
    kept: files.filter(({ usedBy }) => usedBy.length > 0),
    current: current ? exactReference(skill.name, current.number) : null,
    adoptedCopies: adopted.length,
    unreachable: UNREACHABLE,
  };
}
