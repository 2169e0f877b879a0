import semver from "semver";

/**
 * The semver of a skill's next version: the one it declares, or else the one before it. When
 * that is taken, the version's number is added as build metadata, as in `1.0.0+4`.
 */
export function assignSemver(declared: string | undefined, earlier: readonly string[]): string {
  const wanted = readSemver(declared) ?? readSemver(earlier.at(-1)) ?? "1.0.0";
  return earlier.includes(wanted) ? `${wanted}+${earlier.length + 1}` : wanted;
}

/** `1.0` and `v1` are `1.0.0`. Build metadata is dropped, since the registry assigns it. */
function readSemver(written: string | undefined): string | undefined {
  return semver.coerce(written, { includePrerelease: true, loose: true })?.version;
}
