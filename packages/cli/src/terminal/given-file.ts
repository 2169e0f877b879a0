import { readFile } from "node:fs/promises";
import { decodeUtf8, Problem } from "@skillplane/contracts";
import { systemReason } from "@skillplane/skill-format";

/** A file that the user named. Failing to read it is a refusal, not a fault. */
export function readGivenFile(path: string): Promise<Buffer> {
  return readFile(path).catch((error: unknown) => {
    throw new Problem("invalid_input", `Cannot read "${path}": ${systemReason(error)}.`);
  });
}

export async function readGivenText(path: string): Promise<string> {
  return decodeUtf8(path, await readGivenFile(path));
}
