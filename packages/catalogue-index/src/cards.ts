import type { Resolved } from "@skillplane/catalogue";
import { exactReference } from "@skillplane/contracts";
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
