import type { Input, Operations } from "@skillplane/contracts";
import { type SkillFile, toWire } from "@skillplane/skill-format";

/** The input of `publishSkill` as JSON, for which the event loop never holds the files' base64. */
export function encodedPublish(
  files: SkillFile[],
  rest: Omit<Input<Operations["publishSkill"]>, "files">,
): Uint8Array {
  return Buffer.from(JSON.stringify({ ...rest, files: files.map(toWire) }));
}
