import type { Input, Operations } from "@skillplane/contracts";

export interface SkillDefinition
  extends Omit<Input<Operations["createSkill"]>, "description" | "allowSecrets"> {
  /** The skill's other files, by path. */
  files?: Record<string, string | Uint8Array>;
}

/** What a provider's module exports, by name or as its default. */
export interface SkillProvider {
  getSkills(): Iterable<SkillDefinition> | Promise<Iterable<SkillDefinition>>;
}

/** Gives a provider's skill its type. It is checked when it is imported. */
export function defineSkill(definition: SkillDefinition): SkillDefinition {
  return definition;
}
