import semver from "semver";
import { firstPlaceWhere } from "./binary-search.ts";
import type { Version } from "./skill.ts";

interface Ranked {
  version: Version;
  parsed: semver.SemVer;
}

/** Finds a skill's versions without walking its history. */
class VersionIndex {
  readonly bySemver: ReadonlyMap<string, Version>;
  /** The newest version with each digest, preferring released to gated, and gated to purged. */
  readonly byDigest: ReadonlyMap<string, Version>;
  /** What ranges may reach, lowest first. Build metadata does not count, so numbers break ties. */
  readonly #ranked: readonly Ranked[];

  constructor(versions: readonly Version[]) {
    this.bySemver = new Map(versions.map((version) => [version.semver, version]));
    const preferredLast = versions.toSorted((a, b) => preferenceOf(a) - preferenceOf(b));
    this.byDigest = new Map(preferredLast.map((version) => [version.digest, version]));
    this.#ranked = versions
      .filter(({ gated, leftBehind, purged }) => !gated && !leftBehind && !purged)
      .map((version) => ({ version, parsed: new semver.SemVer(version.semver) }))
      .sort((a, b) => a.parsed.compare(b.parsed));
  }

  highestIn(written: string): Version | undefined {
    const range = new semver.Range(written);
    const places = range.set.map((bounds) => this.#highestPlace(range, bounds));
    return this.#ranked[Math.max(...places)]?.version;
  }

  /** Searches one of a range's `||` alternatives, and gives -1 if nothing is in it. */
  #highestPlace(range: semver.Range, bounds: readonly semver.Comparator[]): number {
    const above = firstPlaceWhere(this.#ranked, ({ parsed }) => isAbove(parsed, bounds));
    // Only prereleases, which a range skips unless it names them, make this take a second step.
    for (let place = above - 1; place >= 0; place--) {
      const { parsed } = this.#ranked[place] as Ranked;
      if (!bounds.every((bound) => bound.test(parsed))) break;
      if (range.test(parsed)) return place;
    }
    return -1;
  }
}

function preferenceOf({ gated, purged }: Version): number {
  if (purged) return 0;
  return gated ? 1 : 2;
}

function isAbove(version: semver.SemVer, bounds: readonly semver.Comparator[]): boolean {
  return bounds.some(
    (bound) =>
      !bound.test(version) && !bound.operator.startsWith(">") && version.compare(bound.semver) >= 0,
  );
}

const indexes = new WeakMap<readonly Version[], VersionIndex>();

/** Built on first use. The fold replaces the list whenever a version changes, and so the index. */
export function indexOf(versions: readonly Version[]): VersionIndex {
  const index = indexes.get(versions) ?? new VersionIndex(versions);
  indexes.set(versions, index);
  return index;
}
