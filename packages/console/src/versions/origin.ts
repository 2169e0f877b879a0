import { exactReference, type VersionInfo } from "@skillplane/contracts";

/** Where a version's files came from, in words. */
export function describeOrigin(origin: NonNullable<VersionInfo["origin"]>): string {
  if (origin.kind === "tenant") {
    return `${exactReference(origin.name, origin.number)} of the tenant ${origin.tenant}`;
  }
  const { path, repository, commit, uncommitted } = origin;
  return [
    path ? `the folder ${path}` : "the root folder",
    repository && `in ${repository}`,
    commit && `at ${commit.slice(0, 12)}`,
    uncommitted && "with uncommitted changes",
  ]
    .filter(Boolean)
    .join(" ");
}
