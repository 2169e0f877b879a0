import { hash } from "node:crypto";
import type { Naming, Operations, Output } from "@skillplane/contracts";
import { loadableFiles, type SkillFile, toWire, writeZip } from "@skillplane/skill-format";

export function encodedFiles(name: string, ref: string, files: SkillFile[]): Uint8Array {
  return encode({ name, ref, files: files.map(toWire) });
}

export function encodedArchive(
  name: string,
  files: SkillFile[],
  layout: "folder" | "discovery",
  naming: Naming | undefined,
): Uint8Array {
  const zip =
    layout === "discovery" ? discoveryZip(name, files, naming) : writeZip(files, { folder: name });
  return encode({ fileName: `${name}.zip`, data: Buffer.from(zip).toString("base64") });
}

export function discoveryZipDigest(
  name: string,
  files: SkillFile[],
  naming: Naming | undefined,
): string {
  return hash("sha256", discoveryZip(name, files, naming));
}

/** Installers silently drop a skill that is in a folder, or whose frontmatter needs mending. */
function discoveryZip(name: string, files: SkillFile[], naming: Naming | undefined): Uint8Array {
  return writeZip(loadableFiles(files, name, naming));
}

function encode(output: Output<Operations["exportSkill" | "exportArchive"]>): Uint8Array {
  return Buffer.from(JSON.stringify(output));
}
