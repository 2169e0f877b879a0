import { resolveVersion } from "@skillplane/catalogue";
import { LATEST, orRefuse } from "@skillplane/contracts";
import { EncodedOutput, type Handlers, type Platform } from "@skillplane/service-kit";
import { offload } from "../offload/offload.ts";
import { unlessSkillChanged } from "../skills/rules.ts";
import type { Skills } from "../skills/skills.ts";
import { digestsToRead, sideOf } from "./diff.ts";
import { rollback, rollbackTarget } from "./rollback.ts";

export function historyHandlers(
  { store: { blobs } }: Platform,
  skills: Skills,
): Handlers<"diffVersions" | "rollbackSkill"> {
  return {
    diffVersions: async ({ name, from, to = LATEST }, { tenant }) => {
      const skill = await skills.named(tenant, name);
      const after = orRefuse(resolveVersion(skill, to));
      const before = from
        ? orRefuse(resolveVersion(skill, from))
        : skill.versions.findLast(({ number, purged }) => number < after.number && !purged);
      const comparison = { name, from: before && sideOf(skill, before), to: sideOf(skill, after) };
      const contents = await blobs.getMany(tenant, digestsToRead(comparison));
      return new EncodedOutput(await offload(tenant, "encodedDiff", comparison, contents));
    },

    rollbackSkill: async ({ name, to, etag, baseVersion }, caller) => {
      const changed = await skills.changeExisting(caller, name, async (skill) => {
        const target = orRefuse(rollbackTarget(skill, to));
        const files = await blobs.withBytes(caller.tenant, target.files);
        const prepared = await offload(caller.tenant, "prepare", files, "rollback", name);
        const proposal = rollback(skill, { target, draft: prepared.draft, baseVersion });
        return { proposal: unlessSkillChanged(skill, etag, proposal), blobs: prepared.blobs };
      });
      return { ...changed.skill, outcome: changed.appended.length > 0 ? "versioned" : "unchanged" };
    },
  };
}
