import { describeHead } from "@skillplane/catalogue";
import { type StatusCounts, skillHead } from "@skillplane/contracts";
import { type Handlers, pageOf } from "@skillplane/service-kit";
import { describeShared, shareable } from "../offers/shareable.ts";
import type { Skills } from "../skills/skills.ts";
import type { Listing, Sections } from "./listing.ts";

export function listingHandlers(
  skills: Skills,
  listing: Listing,
): Handlers<"listSkills" | "getCatalogueFacets"> {
  return {
    listSkills: async ({ status, limit, cursor = "", ...filter }, { tenant, skillsOnly }) => {
      const catalogue = await skills.catalogue(tenant);
      const sections = listing.of(tenant);
      if (skillsOnly && status === "archived")
        return { skills: [], counts: sharedCounts(sections) };
      const section = sections[skillsOnly ? "active" : status];
      const names = section.namesAfter(cursor, limit + 1, filter);
      const { items, nextCursor } = pageOf(names, limit, (name) => name);
      if (skillsOnly) {
        const shared = items.flatMap((name) => shareable(catalogue, name) ?? []);
        const heads = shared.map((resolved) => skillHead.parse(describeShared(resolved)));
        return { skills: heads, counts: sharedCounts(sections), nextCursor };
      }
      const listed = items.flatMap((name) => catalogue.skills.get(name) ?? []);
      const heads = listed.map((skill) => describeHead(skill));
      return { skills: heads, counts: countsOf(sections), nextCursor };
    },

    getCatalogueFacets: async ({ status, limit }, { tenant }) => {
      await skills.catalogue(tenant);
      const sections = listing.of(tenant);
      const { categories, tags } = sections[status];
      return {
        counts: countsOf(sections),
        categories: categories.facets().slice(0, limit),
        tags: tags.facets().slice(0, limit),
      };
    },
  };
}

function countsOf({ active, archived, all }: Sections): StatusCounts {
  return { active: active.size, archived: archived.size, all: all.size };
}

function sharedCounts({ active }: Sections): StatusCounts {
  return { active: active.size, archived: 0, all: active.size };
}
