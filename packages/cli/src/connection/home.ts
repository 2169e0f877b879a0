import { readFileSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { decodeUtf8 } from "@skillplane/contracts";

export const DEFAULT_PORT = 4280;

/** The folder in which local servers tell the CLI where their owner token is. */
export function homeDir(): string {
  return process.env.SKILLPLANE_HOME || join(homedir(), ".skillplane");
}

export function tokenFileIn(dataDir: string): string {
  return join(dataDir, "owner-token");
}

function serverFile(port: number): string {
  return join(homeDir(), "servers", String(port));
}

/** Records the data folder of the server on a port. Returns a function that undoes it. */
export async function announceServer(port: number, dataDir: string): Promise<() => Promise<void>> {
  await writePrivate(serverFile(port), dataDir);
  return () => rm(serverFile(port), { force: true });
}

/** The owner token of the server that announced this port, if one did. */
export function savedToken(port: number): string | undefined {
  const dataDir = readIfPresent(serverFile(port));
  return dataDir && readIfPresent(tokenFileIn(dataDir));
}

export function readIfPresent(path: string): string | undefined {
  try {
    return decodeUtf8(path, readFileSync(path)).trim() || undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** Writes a file that only this user can read, and that is never seen half written. */
export async function writePrivate(path: string, line: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}.tmp`;
  await writeFile(draft, `${line}\n`, { mode: 0o600, flush: true });
  await rename(draft, path);
}
