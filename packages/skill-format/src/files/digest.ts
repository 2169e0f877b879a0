import { hash } from "node:crypto";
import type { FileEntry } from "@skillplane/contracts";
import { type SkillFile, sortedByPath } from "./skill-file.ts";

export function entryOf({ path, bytes, executable }: SkillFile): FileEntry {
  return { path, size: bytes.length, executable, digest: hash("sha256", bytes) };
}

/** A version's identity. Stored versions are compared by it, so its form must never change. */
export function digestOf(entries: FileEntry[]): string {
  // No path holds a line break, so no two lists of files give the same lines.
  const lines = sortedByPath(entries).map(
    ({ path, executable, digest }) => `${executable ? "755" : "644"} ${digest} ${path}\n`,
  );
  return hash("sha256", lines.join(""));
}
