import { Problem } from "@skillplane/contracts";
import { skillFolder } from "./folders.ts";
import type { Inspection } from "./inspect.ts";
import { lockedEntry, type Project } from "./project.ts";

/** What an `install` or `uninstall` did with one skill. */
export interface SkillReport {
  name: string;
  ref: string;
  digest: string;
  path: string;
  status: Inspection["status"] | "archived" | "unavailable" | "removed";
  /** The installed skills that depend on it. */
  neededBy: string[];
  /** After a removal, the files of a person's own that stay in the folder. */
  kept?: string[];
}

export interface Report {
  skills: SkillReport[];
  lockFile: string;
  warnings: string[];
}

/** For a skill of which only the lock file's entry is known. */
export function describeLocked(
  project: Project,
  name: string,
): Omit<SkillReport, "status" | "neededBy"> {
  const { semver, digest } = lockedEntry(project, name);
  const path = skillFolder(project.root, name);
  return { name, ref: `${name}@${semver}`, digest: digest.replace("sha256:", ""), path };
}

export function checkNoRefusals(summary: string, refusals: readonly string[]): void {
  if (refusals.length > 0) throw new Problem("invalid_input", [summary, ...refusals].join("\n"));
}
