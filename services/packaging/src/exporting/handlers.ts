import { operations, type SkillInfo } from "@skillplane/contracts";
import type { Caller, Handlers, Platform } from "@skillplane/service-kit";
import { type SkillFile, toWire, writeZip } from "@skillplane/skill-format";
import { discoveryZip } from "./discovery.ts";

export function exportHandlers(platform: Platform): Handlers<"exportSkill" | "exportArchive"> {
  async function read(ref: string, caller: Caller): Promise<[SkillInfo, SkillFile[]]> {
    const skill = await platform.call(operations.getSkill, { ref }, caller);
    return [skill, await platform.store.blobs.withBytes(caller.tenant, skill.files)];
  }

  return {
    exportSkill: async ({ ref }, caller) => {
      const [skill, files] = await read(ref, caller);
      return { name: skill.name, ref: skill.ref, files: files.map(toWire) };
    },

    exportArchive: async ({ ref, layout }, caller) => {
      const [{ name }, files] = await read(ref, caller);
      const zip =
        layout === "discovery" ? discoveryZip(name, files) : writeZip(files, { folder: name });
      return { fileName: `${name}.zip`, data: Buffer.from(zip).toString("base64") };
    },
  };
}
