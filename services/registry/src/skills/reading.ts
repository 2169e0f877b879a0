import {
  describeSkill,
  describeVersion,
  resolveReference,
  resolveServed,
} from "@skillplane/catalogue";
import { notShared, orRefuse } from "@skillplane/contracts";
import { type Handlers, numericCursor, type Platform, pageOf } from "@skillplane/service-kit";
import { describeShared, shareable } from "../offers/shareable.ts";
import type { Skills } from "./skills.ts";

export function readingHandlers(
  { store }: Platform,
  skills: Skills,
): Handlers<"getSkill" | "getSkills" | "listVersions"> {
  return {
    getSkill: async ({ ref, released }, { tenant, skillsOnly }) => {
      const catalogue = await skills.catalogue(tenant);
      const resolve = released ? resolveServed : resolveReference;
      const { skill, version } = orRefuse(
        skillsOnly ? (shareable(catalogue, ref) ?? notShared(ref)) : resolve(catalogue.skills, ref),
      );
      const info = skillsOnly ? describeShared({ skill, version }) : describeSkill(skill, version);
      const content = await store.blobs.get(tenant, version.contentDigest);
      return { ...info, content: content.toString() };
    },

    getSkills: async ({ refs }, { tenant }) => {
      const catalogue = await skills.catalogue(tenant);
      const found = refs.map((ref) => orRefuse(resolveReference(catalogue.skills, ref)));
      const described = found.map(({ skill, version }) => ({
        info: describeSkill(skill, version),
        digest: version.contentDigest,
      }));
      const read = await store.blobs.withBytes(tenant, described);
      return { skills: read.map(({ info, bytes }) => ({ ...info, content: bytes.toString() })) };
    },

    listVersions: async ({ name, limit, cursor }, { tenant }) => {
      const skill = await skills.named(tenant, name);
      const before = numericCursor(cursor) ?? skill.versions.length + 1;
      const end = Math.max(0, before - 1);
      const newestFirst = skill.versions.slice(Math.max(0, end - limit - 1), end).reverse();
      const { items, nextCursor } = pageOf(newestFirst, limit, ({ number }) => String(number));
      return { versions: items.map((version) => describeVersion(skill, version)), nextCursor };
    },
  };
}
