import type { Input, Operations } from "@skillplane/contracts";
import { type SkillFile, toWire } from "@skillplane/skill-format";

/** Runs on a worker thread, to keep the files' base64 off the event loop. */
export function encodedPublish(
  files: SkillFile[],
  rest: Omit<Input<Operations["publishSkill"]>, "files">,
): Uint8Array {
  return Buffer.from(JSON.stringify({ ...rest, files: files.map(toWire) }));
}
