import { labelledVersion, type Skill, sourceOfEvals, type Version } from "@skillplane/catalogue";
import { CURRENT, exactReference, Problem, type ServerEdits } from "@skillplane/contracts";
import type { Handlers, Platform } from "@skillplane/service-kit";
import { isScenarioFile, labelOf } from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";
import type { Skills } from "../skills/skills.ts";
import { editedPaths, lastSynced, lastTriggersInTree, triggerHistory } from "./edits.ts";
import { readScenarioChanges } from "./scenario-changes.ts";

export function serverEditHandlers(platform: Platform, skills: Skills): Handlers<"getServerEdits"> {
  return {
    getServerEdits: async ({ source, name }, { tenant }) => {
      const { skills: known } = await skills.catalogue(tenant);
      const skill = known.get(name);
      if (skill?.source !== source) {
        throw new Problem("not_found", `The source "${source}" has no skill named "${name}".`);
      }

      const synced = lastSynced(skill);
      const evals = synced && sourceOfEvals(known, { skill, version: synced }, isScenarioFile);
      const files = await platform.store.blobs.withBytes(
        tenant,
        synced?.files.filter(isScenarioFile) ?? [],
      );
      const { scenarios } = await offload(
        tenant,
        "readPackageScenarios",
        files,
        name,
        synced?.naming,
      );
      const current = labelledVersion(skill, CURRENT);
      return {
        current: current ? describeCurrent(skill, current) : null,
        scenarios: {
          ...(await readScenarioChanges(platform, tenant, known, skill)),
          synced: scenarios.map(labelOf),
          inherited: evals !== undefined && evals.version !== synced,
        },
      };
    },
  };
}

function describeCurrent(skill: Skill, current: Version): ServerEdits["current"] {
  // A later sync that waits, or that a hold keeps back, is not what `current` was made from.
  const untilCurrent = { ...skill, versions: skill.versions.slice(0, current.number) };
  return {
    ref: exactReference(skill.name, current.number),
    triggers: triggerHistory(skill, lastTriggersInTree(untilCurrent), current),
    editedFiles: editedPaths(lastSynced(untilCurrent), current),
  };
}
