import type { WireFile } from "@skillplane/contracts";
import type { SkillFile } from "../files/skill-file.ts";
import { asBuffer } from "../text.ts";

export function toWire({ path, bytes, executable }: SkillFile): WireFile {
  return { path, data: asBuffer(bytes).toString("base64"), executable };
}

export function fromWire({ path, data, executable }: WireFile): SkillFile {
  return { path, bytes: Buffer.from(data, "base64"), executable };
}
