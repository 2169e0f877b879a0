import {
  CURRENT,
  limits,
  operations,
  SHARED_GLOSSARY,
  type SkillHead,
} from "@skillplane/contracts";
import type { Caller, Handlers, Platform } from "@skillplane/service-kit";
import { LRUCache } from "lru-cache";
import { offload } from "../offload/offload.ts";

const REMEMBERED_DIGESTS = 100_000;
/** The index allows no other letters. */
const LISTABLE_NAME = /^[a-z0-9-]+$/;

export function discoveryHandlers(platform: Platform): Handlers<"listDiscoverySkills"> {
  // The same files always give the same ZIP, so each is made only once for its digest.
  const zipDigests = new LRUCache<string, string>({ max: REMEMBERED_DIGESTS });

  async function zipDigestOf({ name, ref, version }: SkillHead, caller: Caller): Promise<string> {
    const key = `${caller.tenant}/${name}/${version.digest}/${JSON.stringify(version.naming)}`;
    const known = zipDigests.get(key);
    if (known) return known;
    const { files } = await platform.call(operations.getSkill, { ref }, caller);
    const read = await platform.store.blobs.withBytes(caller.tenant, files);
    const digest = await offload(caller.tenant, "discoveryZipDigest", name, read, version.naming);
    zipDigests.set(key, digest);
    return digest;
  }

  return {
    listDiscoverySkills: async (input, caller) => {
      const page = await platform.call(operations.listSkills, input, caller);
      const skills = [];
      for (const head of page.skills) {
        const { name, version, summary } = head;
        if (!version.labels.includes(CURRENT) || !LISTABLE_NAME.test(name)) continue;
        if (name === SHARED_GLOSSARY) continue;
        skills.push({
          name,
          number: version.number,
          // Installers count UTF-16 units, not code points, so a valid summary may be too long.
          description: summary.slice(0, limits.summaryCharacters).toWellFormed(),
          digest: await zipDigestOf(head, caller),
        });
      }
      return { skills, nextCursor: page.nextCursor };
    },
  };
}
