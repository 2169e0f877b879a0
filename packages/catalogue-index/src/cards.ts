import { isUnapproved, type Resolved } from "@skillplane/catalogue";
import { exactReference, Problem } from "@skillplane/contracts";
import type { SkillCard } from "@skillplane/selector";
import { SKILL_MD } from "@skillplane/skill-format";

export function cardOf({ skill: { name }, version }: Resolved): SkillCard {
  return {
    ...version.fields,
    name,
    ref: exactReference(name, version.number),
    files: version.files.map(({ path }) => path).filter((path) => path !== SKILL_MD),
  };
}

/** A card for one selection. Do not cache it: `unapproved` goes stale once the version is approved. */
export function resolvedCard(resolved: Resolved | Problem): SkillCard | Problem {
  if (resolved instanceof Problem) return resolved;
  const card = cardOf(resolved);
  return isUnapproved(resolved.version) ? { ...card, unapproved: true } : card;
}
