import { readFile } from "node:fs/promises";
import { Problem } from "@skillplane/contracts";
import { systemReason } from "@skillplane/skill-format";

/** A file that the user named. Failing to read it is a refusal, not a fault. */
export function readGivenFile(path: string): Promise<Buffer> {
  return readFile(path).catch((error: unknown) => {
    throw new Problem("invalid_input", `Cannot read "${path}": ${systemReason(error)}.`);
  });
}
