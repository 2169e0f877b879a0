import type { Resolved } from "@skillplane/catalogue";
import { cardOf } from "@skillplane/catalogue-index";
import { missingBlobs, purgeBlobs } from "@skillplane/event-store";
import { scenarioTexts, skillTexts } from "@skillplane/selector";
import type { Platform } from "@skillplane/service-kit";
import { isScenarioFile } from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";
import type { Skills } from "../skills/skills.ts";
import { blobUsers } from "./blob-users.ts";

/** Deletes the blobs and vectors that only these purged versions have. It is safe to repeat. */
export function erase(
  platform: Platform,
  skills: Skills,
  tenant: string,
  purged: readonly Resolved[],
): Promise<void> {
  return purgeBlobs(platform.store.db, tenant, async () => {
    const versions = purged.map(({ version }) => version);
    const users = blobUsers(await skills.catalogue(tenant), versions);
    const unused = new Set([...users.keys()].filter((digest) => users.get(digest)?.length === 0));
    // Before the blobs go, since a scenario's vector is found by its text.
    for (const resolved of purged) {
      const messages = await scenarioTextsIn(platform, tenant, resolved, unused);
      await platform.deleteVectors(tenant, [...ownSkillTexts(resolved), ...messages]);
    }
    return [...unused];
  });
}

/** The texts that only the purged version had. Another skill with one just encodes it again. */
function ownSkillTexts({ skill, version: purged }: Resolved): string[] {
  // No vector is made from a version's content.
  const textsOf = (version: Resolved["version"]): string[] =>
    skillTexts({ ...cardOf({ skill, version }), content: "" });
  const used = new Set(skill.versions.filter((version) => !version.purged).flatMap(textsOf));
  return textsOf(purged).filter((text) => !used.has(text));
}

async function scenarioTextsIn(
  { store }: Platform,
  tenant: string,
  { skill, version }: Resolved,
  unused: ReadonlySet<string>,
): Promise<string[]> {
  const entries = version.files.filter(
    ({ path, digest }) => isScenarioFile({ path }) && unused.has(digest),
  );
  const texts: string[][] = [];
  for (const entry of entries) {
    // An earlier run deleted this file, and its vectors before it. No backup has vectors.
    if ((await missingBlobs(store.db, [{ digest: entry.digest, tenant }])).length > 0) continue;
    const files = await store.blobs.withBytes(tenant, [entry]);
    const { scenarios } = await offload(
      tenant,
      "readPackageScenarios",
      files,
      skill.name,
      version.naming,
    );
    texts.push(scenarioTexts(scenarios));
  }
  return texts.flat();
}
