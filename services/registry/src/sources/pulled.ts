import { type Skill, type SkillLookup, sourceOfEvals } from "@skillplane/catalogue";
import type { FileEntry } from "@skillplane/contracts";
import type { Platform } from "@skillplane/service-kit";
import { isScenarioFile, type SkillFile } from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";
import type { Prepared } from "../skills/prepare.ts";
import { isOwnMetadata, lastSynced } from "./edits.ts";
import { readScenarioChanges } from "./scenario-changes.ts";
import { hasSameFiles, isNeverPulled, type Pulled } from "./unchanged.ts";

/** Compares file contents, to tell what `skillplane pull` wrote from the tree's own edits. */
export async function readPulled(
  platform: Platform,
  tenant: string,
  { skills, skill }: { skills: SkillLookup; skill: Skill | undefined },
  tree: Prepared,
): Promise<Pulled> {
  const synced = skill && lastSynced(skill);
  if (!skill || !synced || !hasSameFiles(synced.files, tree.draft.files, isNeverPulled)) return {};
  const withBytes = (files: FileEntry[]): Promise<SkillFile[]> =>
    platform.store.blobs.withBytes(tenant, files);
  const differs = (isPart: (file: FileEntry) => boolean): boolean =>
    !hasSameFiles(synced.files, tree.draft.files, isPart);
  const pulled: Pulled = {};

  if (differs(isScenarioFile)) {
    const source = sourceOfEvals(skills, { skill, version: synced }, isScenarioFile)?.version;
    const earlier = source === synced ? undefined : source;
    const files = {
      tree: tree.files.filter(isScenarioFile),
      synced: await withBytes(synced.files.filter(isScenarioFile)),
      inherited: {
        files: await withBytes(earlier?.files.filter(isScenarioFile) ?? []),
        naming: earlier?.naming,
      },
    };
    const owner = { name: skill.name, naming: synced.naming };
    const changes = await readScenarioChanges(platform, tenant, skills, skill);
    pulled.onlyKnownScenarios = await offload(
      tenant,
      "holdsOnlyPulledScenarios",
      files,
      owner,
      changes,
    );
  }

  const metadata = tree.files.find(isOwnMetadata);
  if (metadata && differs(isOwnMetadata)) {
    const [before] = await withBytes(synced.files.filter(isOwnMetadata));
    pulled.onlyTriggers = await offload(tenant, "differsOnlyInTriggers", metadata, before);
  }
  return pulled;
}
