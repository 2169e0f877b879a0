import type { WireFile } from "@skillplane/contracts";
import type { SkillFile } from "../files/skill-file.ts";

export function toWire({ path, bytes, executable }: SkillFile): WireFile {
  const data = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
  return { path, data, executable };
}

export function fromWire({ path, data, executable }: WireFile): SkillFile {
  return { path, bytes: Buffer.from(data, "base64"), executable };
}
