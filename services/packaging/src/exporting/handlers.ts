import { operations, type SkillInfo } from "@skillplane/contracts";
import type { Caller, Handlers, Hold, Platform } from "@skillplane/service-kit";
import { type SkillFile, toWire, writeZip } from "@skillplane/skill-format";
import { discoveryZip } from "./discovery.ts";

export function exportHandlers(platform: Platform): Handlers<"exportSkill" | "exportArchive"> {
  async function read(ref: string, caller: Caller, hold: Hold): Promise<[SkillInfo, SkillFile[]]> {
    const skill = await platform.call(operations.getSkill, { ref, released: true }, caller);
    hold(skill.files.reduce((sum, { size }) => sum + size, 0));
    return [skill, await platform.store.blobs.withBytes(caller.tenant, skill.files)];
  }

  return {
    exportSkill: async ({ ref }, caller, hold) => {
      const [skill, files] = await read(ref, caller, hold);
      return { name: skill.name, ref: skill.ref, files: files.map(toWire) };
    },

    exportArchive: async ({ ref, layout }, caller, hold) => {
      const [{ name }, files] = await read(ref, caller, hold);
      const zip =
        layout === "discovery" ? discoveryZip(name, files) : writeZip(files, { folder: name });
      return { fileName: `${name}.zip`, data: Buffer.from(zip).toString("base64") };
    },
  };
}
