import { notShared, operations, type SkillInfo } from "@skillplane/contracts";
import {
  type Caller,
  EncodedOutput,
  type Handlers,
  type Platform,
  type ReserveBytes,
} from "@skillplane/service-kit";
import type { SkillFile } from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";

export function exportHandlers(platform: Platform): Handlers<"exportSkill" | "exportArchive"> {
  async function read(
    ref: string,
    caller: Caller,
    reserve: ReserveBytes,
  ): Promise<[SkillInfo, SkillFile[]]> {
    const skill = await platform.call(operations.getSkill, { ref, released: true }, caller);
    reserve(skill.files.reduce((sum, { size }) => sum + size, 0));
    return [skill, await platform.store.blobs.withBytes(caller.tenant, skill.files)];
  }

  return {
    exportSkill: async ({ ref }, caller, reserve) => {
      const [skill, files] = await read(ref, caller, reserve);
      return new EncodedOutput(
        await offload(caller.tenant, "encodedFiles", skill.name, skill.ref, files),
      );
    },

    exportArchive: async ({ ref, layout }, caller, reserve) => {
      const [{ name, status, version }, files] = await read(ref, caller, reserve);
      // A shared URL may hold a plain viewer token, which can read these through other routes.
      if (layout === "discovery" && (status === "archived" || version.gated)) throw notShared(ref);
      return new EncodedOutput(
        await offload(caller.tenant, "encodedArchive", name, files, layout, version.naming),
      );
    },
  };
}
