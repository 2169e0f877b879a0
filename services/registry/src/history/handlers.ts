import { labelledVersion, resolveVersion, type Skill, type Version } from "@skillplane/catalogue";
import { CURRENT, LATEST, orRefuse } from "@skillplane/contracts";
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
      const before = versionBefore(skill, after, from);
      const comparison = { name, from: before && sideOf(skill, before), to: sideOf(skill, after) };
      const contents = await blobs.getMany(tenant, digestsToRead(comparison));
      return new EncodedOutput(await offload(tenant, "encodedDiff", comparison, contents));
    },

    rollbackSkill: async ({ name, to, etag, baseVersion }, caller) => {
      const changed = await skills.changeExisting(caller, name, async (skill) => {
        const target = orRefuse(rollbackTarget(skill, to));
        const files = await blobs.withBytes(caller.tenant, target.files);
        const prepared = await offload(
          caller.tenant,
          "prepare",
          files,
          "rollback",
          name,
          target.naming,
        );
        const proposal = rollback(skill, { target, draft: prepared.draft, baseVersion });
        return { proposal: unlessSkillChanged(skill, etag, proposal), blobs: prepared.blobs };
      });
      return { ...changed.skill, outcome: changed.appended.length > 0 ? "versioned" : "unchanged" };
    },
  };
}

function versionBefore(
  skill: Skill,
  after: Version,
  from: string | undefined,
): Version | undefined {
  // With no `current`, all of a version is new to its reviewer, whatever earlier ones also held.
  if (from === CURRENT) return labelledVersion(skill, CURRENT);
  if (from) return orRefuse(resolveVersion(skill, from));
  return skill.versions.findLast(({ number, purged }) => number < after.number && !purged);
}
