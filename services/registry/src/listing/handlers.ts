import { describeHead } from "@skillplane/catalogue";
import type { StatusCounts } from "@skillplane/contracts";
import { type Handlers, pageOf } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import type { Listing, Sections } from "./listing.ts";

export function listingHandlers(
  skills: Skills,
  listing: Listing,
): Handlers<"listSkills" | "getCatalogueFacets"> {
  return {
    listSkills: async ({ status, limit, cursor = "", ...filter }, { tenant }) => {
      const catalogue = await skills.catalogue(tenant);
      const sections = listing.of(tenant);
      const names = sections[status].namesAfter(cursor, limit + 1, filter);
      const { items, nextCursor } = pageOf(names, limit, (name) => name);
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
