import { type Catalogue, describeHead, type Skill } from "@skillplane/catalogue";
import {
  type Facet,
  foldText,
  matchesDetails,
  matchesOwnership,
  Problem,
  type StatusCounts,
  skillHead,
} from "@skillplane/contracts";
import { type Handlers, pageOf } from "@skillplane/service-kit";
import { describeShared, shareable } from "../offers/shareable.ts";
import type { Skills } from "../skills/skills.ts";

export function listingHandlers(skills: Skills): Handlers<"listSkills" | "getCatalogueFacets"> {
  return {
    listSkills: async ({ status, limit, cursor = "", ...filter }, { tenant, skillsOnly }) => {
      if (skillsOnly && (filter.team ?? filter.source) !== undefined) {
        throw new Problem("forbidden", "A shared URL's token cannot filter by team or source.");
      }
      const catalogue = await skills.catalogue(tenant);
      // A shared URL's token must not learn of archived skills, not even their number.
      const visible = inNameOrder(catalogue).filter(({ archived }) => !(skillsOnly && archived));
      const following = withStatus(visible, status).filter(
        (skill) =>
          skill.name > cursor &&
          matchesOwnership(skill, filter) &&
          matchesDetails(skill.details, filter),
      );
      const { items, nextCursor } = pageOf(following, limit, ({ name }) => name);
      const heads = skillsOnly
        ? items
            .flatMap(({ name }) => shareable(catalogue, name) ?? [])
            .map((resolved) => skillHead.parse(describeShared(resolved)))
        : items.map((skill) => describeHead(skill));
      return { skills: heads, counts: countsOf(visible), nextCursor };
    },

    getCatalogueFacets: async ({ status, limit }, { tenant }) => {
      const all = [...(await skills.catalogue(tenant)).skills.values()];
      const shown = withStatus(all, status);
      const details = shown.map((skill) => skill.details);
      const categories = facetsOf(details.map(({ category }) => (category ? [category] : [])));
      const tags = facetsOf(details.map((each) => each.tags));
      return {
        counts: countsOf(all),
        categories: categories.slice(0, limit),
        tags: tags.slice(0, limit),
        teams: exactFacetsOf(shown.map(({ team }) => team)).slice(0, limit),
        sources: exactFacetsOf(shown.map(({ source }) => source)).slice(0, limit),
      };
    },
  };
}

const sortedNames = new WeakMap<Catalogue, string[]>();

/** The sorted names are cached. No name is ever removed, so an equal count means no change. */
function inNameOrder(catalogue: Catalogue): Skill[] {
  const { skills } = catalogue;
  const known = sortedNames.get(catalogue);
  const names = known?.length === skills.size ? known : [...skills.keys()].sort();
  sortedNames.set(catalogue, names);
  return names.map((name) => skills.get(name) as Skill);
}

function withStatus(skills: Skill[], status: keyof StatusCounts): Skill[] {
  if (status === "all") return skills;
  return skills.filter(({ archived }) => archived === (status === "archived"));
}

function countsOf(skills: Skill[]): StatusCounts {
  const archived = withStatus(skills, "archived").length;
  return { active: skills.length - archived, archived, all: skills.length };
}

function exactFacetsOf(valueBySkill: (string | null | undefined)[]): Facet[] {
  return facetsOf(
    valueBySkill.map((value) => (value ? [value] : [])),
    (value) => value,
  );
}

/** How many skills have each value, the most used first. Spellings that `fold` equates are one. */
function facetsOf(valuesBySkill: string[][], fold: (value: string) => string = foldText): Facet[] {
  const facets = new Map<string, Facet>();
  for (const values of valuesBySkill) {
    const counted = new Set<string>();
    for (const value of values) {
      const folded = fold(value);
      if (counted.has(folded)) continue;
      counted.add(folded);
      const facet = facets.get(folded) ?? { value, count: 0 };
      facet.count++;
      facets.set(folded, facet);
    }
  }
  return [...facets.values()].sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1));
}
