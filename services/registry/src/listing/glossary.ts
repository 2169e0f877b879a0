import { labelledVersion, type Skill } from "@skillplane/catalogue";
import { type AppliedTerm, CURRENT } from "@skillplane/contracts";
import { type Handlers, pageFrom } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";

export function glossaryHandlers(skills: Skills): Handlers<"listGlossary"> {
  return {
    listGlossary: async (paging, { tenant }) => {
      const catalogue = await skills.catalogue(tenant);
      const all = [...catalogue.skills.values()]
        .flatMap(termsOf)
        .sort((a, b) => a.term.localeCompare(b.term, "en") || (a.skill < b.skill ? -1 : 1));
      const { items, nextCursor } = pageFrom(all, paging);
      return { terms: items, nextCursor };
    },
  };
}

function termsOf(skill: Skill): AppliedTerm[] {
  const current = skill.archived ? undefined : labelledVersion(skill, CURRENT);
  const entries = Object.entries(current?.fields.triggers.glossary ?? {});
  return entries.map(([term, meaning]) => ({ term, meaning, skill: skill.name }));
}
