import { exactReference, orRefuse, Problem } from "@skillplane/contracts";
import type { Handlers, Platform } from "@skillplane/service-kit";
import { hasSecret } from "@skillplane/skill-format";
import type { Skills } from "../skills/skills.ts";
import { allVersions } from "./blob-users.ts";
import { erase } from "./erase.ts";
import { remainsOf } from "./report.ts";
import { purge, purgeTarget } from "./rules.ts";

const FINISH_MS = 3_600_000;

export async function startPurging(
  platform: Platform,
  skills: Skills,
): Promise<Handlers<"purgeVersion">> {
  /** Erases again, in case a process crashed mid-purge or stored a vector after the purge. */
  async function finishPurges(): Promise<void> {
    for (const [tenant, catalogue] of await skills.catalogues()) {
      const purged = allVersions(catalogue).filter(({ version }) => version.purged);
      if (purged.length > 0) await erase(platform, skills, tenant, purged);
    }
  }
  await finishPurges();
  platform.lifecycle.every(FINISH_MS, "finish purges", finishPurges);

  return {
    purgeVersion: async ({ name, version: selector, reason }, caller) => {
      if (hasSecret(reason)) {
        const detail =
          "reason: holds what looks like a secret, which the log would keep. Reword it.";
        throw new Problem("invalid_input", detail);
      }
      let removedLabels: string[] = [];
      const changed = await skills.changeExisting(caller, name, (skill) => {
        const proposal = purge(skill, orRefuse(purgeTarget(skill, selector)), reason);
        removedLabels = proposal.flatMap(({ type, data }) =>
          type === "SkillUnlabelled" ? data.label : [],
        );
        // A purge may restore earlier details. Those are already in the log, so a secret in them
        // must not block it.
        return { proposal, allowSecrets: true };
      });

      const version = orRefuse(purgeTarget(changed.state, selector));
      const ref = exactReference(name, version.number);
      if (!version.purged) throw new Error(`Purging left ${ref} without a tombstone.`);
      const resolved = { skill: changed.state, version };
      await erase(platform, skills, caller.tenant, [resolved]);
      return {
        name,
        ref,
        purged: version.purged,
        removedLabels,
        ...remainsOf(await skills.catalogues(), caller.tenant, resolved),
        position: changed.skill.position,
      };
    },
  };
}
