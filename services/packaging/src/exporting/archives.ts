import { hash } from "node:crypto";
import type { Operations, Output } from "@skillplane/contracts";
import {
  hasStrictFrontmatter,
  SKILL_MD,
  type SkillFile,
  strictSkillMd,
  toWire,
  writeZip,
} from "@skillplane/skill-format";

export function encodedFiles(name: string, ref: string, files: SkillFile[]): Uint8Array {
  return encode({ name, ref, files: files.map(toWire) });
}

export function encodedArchive(
  name: string,
  files: SkillFile[],
  layout: "folder" | "discovery",
): Uint8Array {
  const zip =
    layout === "discovery" ? discoveryZip(name, files) : writeZip(files, { folder: name });
  return encode({ fileName: `${name}.zip`, data: Buffer.from(zip).toString("base64") });
}

export function discoveryZipDigest(name: string, files: SkillFile[]): string {
  return hash("sha256", discoveryZip(name, files));
}

/** Installers silently drop a skill that is in a folder, or whose frontmatter needs mending. */
function discoveryZip(name: string, files: SkillFile[]): Uint8Array {
  return writeZip(
    files.map((file) =>
      file.path !== SKILL_MD || hasStrictFrontmatter(file.bytes)
        ? file
        : { ...file, bytes: strictSkillMd(file.bytes, name) },
    ),
  );
}

function encode(output: Output<Operations["exportSkill" | "exportArchive"]>): Uint8Array {
  return Buffer.from(JSON.stringify(output));
}
