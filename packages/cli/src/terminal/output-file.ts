import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { Problem } from "@skillplane/contracts";
import { ignoreMissing, systemReason } from "@skillplane/skill-format";

const HEAD_BYTES = 4096;

export interface OutputFile {
  /** As in "a JUnit report". */
  kind: string;
  /** Tells an earlier output of that kind, which is there to be replaced, by how it starts. */
  recognises(head: Buffer): boolean | Promise<boolean>;
  remedy?: string;
}

/** Refuses a path that the user named for a command's output, if that would destroy another file. */
export async function checkOutputFile(path: string, output: OutputFile): Promise<void> {
  const { kind, recognises, remedy = "delete it" } = output;
  try {
    const stats = await stat(path).catch(ignoreMissing);
    if (stats?.isDirectory())
      throw new Problem("invalid_input", `${path} is a folder. Name a file.`);
    // A pipe, a device and an empty file hold nothing to lose.
    if (!stats?.isFile() || stats.size === 0) return;
    if (await recognises(await buffer(createReadStream(path, { end: HEAD_BYTES - 1 })))) return;
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem("invalid_input", `Cannot write ${path}: ${systemReason(error)}.`);
  }
  const detail = `${path} already exists, and is not ${kind}. Name another file, or ${remedy}.`;
  throw new Problem("invalid_input", detail);
}
