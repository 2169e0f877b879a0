import { Problem } from "@skillplane/contracts";
import { dependentsOf } from "./dependency-graph.ts";
import type { Lock, LockedSkill } from "./lock-file.ts";
import type { Registry } from "./registry.ts";
import { type Resolution, resolve } from "./resolve.ts";

export interface Outdated {
  name: string;
  status: "outdated" | "missing" | "unneeded" | "archived" | "unavailable" | "conflict" | "pinned";
  /** The reference that a person asked for. Null for a skill that is only a dependency. */
  requested: string | null;
  neededBy: string[];
  /** The semver in the lock file. */
  locked: string | null;
  /** The semver that `install` would lock. */
  wanted: string | null;
  /** The semver that the skill's bare name leads to. */
  current: string | null;
  detail?: string | undefined;
}

/** What `install` would change in a lock file, and what it cannot bring up to date. */
export async function outdated(registry: Registry, lock: Lock): Promise<Outdated[]> {
  const resolutions = await resolve(registry, lock, []);
  const rows: Outdated[] = [];
  for (const name of [...new Set([...lock.keys(), ...resolutions.keys()])].sort()) {
    const locked = lock.get(name);
    const resolution = resolutions.get(name);
    const head = await registry.find(name);
    const current = head instanceof Problem ? undefined : head.version;
    const status = statusOf(locked, resolution, current?.digest);
    if (!status) continue;
    rows.push({
      name,
      status,
      requested: locked?.requested ?? null,
      neededBy: dependentsOf(name, resolution?.needs),
      locked: locked?.semver ?? null,
      wanted: resolution?.status === "resolved" ? resolution.skill.version.semver : null,
      current: current?.semver ?? null,
      detail: resolution?.detail,
    });
  }
  return rows;
}

function statusOf(
  locked: LockedSkill | undefined,
  resolution: Resolution | undefined,
  currentDigest: string | undefined,
): Outdated["status"] | undefined {
  if (!resolution) return "unneeded";
  if (resolution.status === "conflict") return "conflict";
  if (resolution.status === "resolved") {
    const { digest } = resolution.skill.version;
    if (!locked) return "missing";
    if (locked.digest !== `sha256:${digest}`) return "outdated";
    return currentDigest === undefined || currentDigest === digest ? undefined : "pinned";
  }
  // A dependency that the catalogue cannot give is the author's to mend, and `install` warns of it.
  return locked && resolution.status !== "locked" ? resolution.status : undefined;
}
