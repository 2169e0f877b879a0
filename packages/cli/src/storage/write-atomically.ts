import {
  appendFileSync,
  closeSync,
  fsyncSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { Problem } from "@skillplane/contracts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const TEMPORARY = /^(.+)\.(\d+)\.partial$/;

/**
 * Writes to a temporary file, which replaces the target only once it is complete and on disk. On
 * any failure or signal it is removed. File calls are synchronous, so no signal handler runs during
 * one.
 */
export async function writeAtomically<Result>(
  file: string,
  write: (append: (bytes: Buffer) => void) => Promise<Result>,
): Promise<Result> {
  const temporary = `${file}.${process.pid}.partial`;

  function cleanUp(): void {
    rmSync(temporary, { force: true });
    process.off("exit", cleanUp);
    for (const signal of SIGNALS) process.off(signal, endBy);
  }

  function endBy(signal: NodeJS.Signals): void {
    cleanUp();
    process.kill(process.pid, signal);
  }

  process.on("exit", cleanUp);
  for (const signal of SIGNALS) process.on(signal, endBy);
  const descriptor = openTemporary(file, temporary);
  try {
    const result = await write((bytes) => appendFileSync(descriptor, bytes));
    fsyncSync(descriptor);
    renameSync(temporary, file);
    return result;
  } finally {
    closeSync(descriptor);
    cleanUp();
  }
}

function openTemporary(file: string, temporary: string): number {
  try {
    removeAbandonedFiles(file);
    return openSync(temporary, "wx", 0o600);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Problem("invalid_input", `Cannot write ${file} (${code}). Check its folder.`);
  }
}

/** Removes temporary files that were left by SIGKILL or a power cut. */
function removeAbandonedFiles(file: string): void {
  const folder = dirname(file);
  for (const name of readdirSync(folder)) {
    const [, target, pid] = TEMPORARY.exec(name) ?? [];
    if (target === basename(file) && !isAnotherProcess(Number(pid))) rmSync(join(folder, name));
  }
}

/** Our own id does not count, since in a container every run has the same one. */
function isAnotherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
