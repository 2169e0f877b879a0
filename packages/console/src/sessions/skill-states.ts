import { nameIn } from "../ui/reference.tsx";
import type { Area } from "./live-area.ts";

export interface SkillState {
  name: string;
  /** Absent for a skill that the session still names, but that is no longer active. */
  description: string | undefined;
  status: "available" | "enabled" | "loaded" | "pinned" | "carried" | "disabled";
  isOn: boolean;
}

/** The area's own `status` tells only of the toggles. This adds the rest of the session's state. */
export function skillStates({ session, skills }: Area): SkillState[] {
  const pinned = session.pinned.map(nameIn);
  // From the weakest to the strongest, since a later entry replaces an earlier one.
  const statuses = new Map([
    ...having("carried", session.carried.map(nameIn)),
    ...having("enabled", session.enabled),
    ...having("loaded", session.loaded),
    ...having("pinned", pinned),
    ...having("disabled", session.disabled),
  ]);
  const descriptions = new Map(skills.map(({ name, description }) => [name, description]));
  const names = new Set([...descriptions.keys(), ...session.enabled, ...pinned]);

  return Array.from(names, (name) => {
    const status = statuses.get(name) ?? "available";
    const isOn = status === "enabled" || status === "loaded" || status === "pinned";
    return { name, description: descriptions.get(name), status, isOn };
  });
}

function having(status: SkillState["status"], names: string[]): [string, SkillState["status"]][] {
  return names.map((name) => [name, status]);
}
