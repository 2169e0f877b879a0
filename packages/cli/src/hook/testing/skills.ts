import type { HookSkill } from "../skill.ts";

export function hookSkill(name: string, more: Partial<HookSkill> = {}): HookSkill {
  return {
    name,
    ref: `${name}@1`,
    summary: `Does ${name}.`,
    content: `Steps for ${name}.`,
    place: { directory: `/skills/${name}`, instructions: `/skills/${name}/SKILL.md` },
    ...more,
  };
}
