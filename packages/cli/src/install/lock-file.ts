import { readFile, rename, writeFile } from "node:fs/promises";
import { decodeUtf8, isValidName, Problem, parseInput, reference } from "@skillplane/contracts";
import { ignoreMissing } from "@skillplane/skill-format";
import { z } from "zod";

export const LOCK_FILE = "skillplane-lock.json";

const digest = z.string().regex(/^sha256:[0-9a-f]{64}$/, "must be sha256: and 64 hex digits");

const lockedSkill = z.object({
  /** The reference as it was typed, which an update resolves again. A mere dependency has none. */
  requested: reference.optional(),
  semver: z.string(),
  digest,
  /** The `checkoutDigest` of the files as they are installed. 0.1.0 wrote neither this nor the next. */
  installedDigest: digest.optional(),
  dependsOn: z.array(z.string()).optional(),
});
export type LockedSkill = z.infer<typeof lockedSkill>;
export type Lock = Map<string, LockedSkill>;

const lock = z.object({
  version: z.literal(1),
  skills: z.record(z.string().refine(isValidName), lockedSkill),
});

export async function readLock(path: string): Promise<Lock> {
  const bytes = await readFile(path).catch(ignoreMissing);
  if (!bytes) return new Map();
  const text = decodeUtf8(path, bytes);
  try {
    const json: unknown = JSON.parse(text);
    return new Map(Object.entries(parseInput(lock, json).skills));
  } catch (error) {
    const detail = `${path} is damaged, so mend or delete it. ${(error as Error).message}`;
    throw new Problem("invalid_input", detail);
  }
}

/** Sorted, and with no address or token, so that it can be committed. */
export async function writeLock(path: string, skills: Lock): Promise<void> {
  const sorted = [...skills].sort(([a], [b]) => (a < b ? -1 : 1));
  const json = JSON.stringify({ version: 1, skills: Object.fromEntries(sorted) }, null, 2);
  const draft = `${path}.${process.pid}.tmp`;
  await writeFile(draft, `${json}\n`);
  await rename(draft, path);
}
