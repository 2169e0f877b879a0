import { type Resolved, resolveEvenIfPurged, type SkillLookup } from "@skillplane/catalogue";
import { CURRENT, exactReference, Problem, type SelectedSkill } from "@skillplane/contracts";
import type { PlanRequest } from "@skillplane/selector";

/** The references by which a conversation holds on to versions. */
export type Held = Pick<PlanRequest, "pinned" | "carry" | "kept">;

/** A version that must leave a conversation. */
interface Withdrawn {
  name: string;
  ref: string;
  why: string;
}

export interface Renewal {
  held: Held;
  withdrawn: Withdrawn[];
}

/**
 * A conversation keeps its versions when newer ones come, but not one that was taken back. Such a
 * reference becomes the skill's bare name, so the skill stays, at the version that serves now.
 */
export function withoutWithdrawn(skills: SkillLookup, { pinned, carry, kept }: Held): Renewal {
  const withdrawn = new Map<string, Withdrawn>();

  function renewed(written: string, whyOf: typeof whyUnkept): string {
    const resolved = resolveEvenIfPurged(skills, written);
    // The plan itself warns of what is unknown or archived.
    if (resolved instanceof Problem || resolved.skill.archived) return written;
    const why = whyOf(resolved);
    if (!why) return written;
    const { name } = resolved.skill;
    const ref = exactReference(name, resolved.version.number);
    withdrawn.set(ref, { name, ref, why });
    return name;
  }

  const held = {
    pinned: pinned.map((ref) => renewed(ref, whyUnpinned)),
    carry: carry.map((ref) => renewed(ref, whyUnkept)),
    kept: kept.filter((ref) => renewed(ref, whyUnkept) === ref),
  };
  return { held, withdrawn: [...withdrawn.values()] };
}

/** A hold can keep `current` on a version that a rollback left behind, and then that serves. */
function whyUnpinned({ skill, version }: Resolved): string | undefined {
  if (version.purged) return "was purged";
  const isCurrent = version.number === skill.labels.get(CURRENT);
  return version.leftBehind && !isCurrent ? "was rolled back" : undefined;
}

/** Moving `current` back takes a version from those who got it as `current`, and from no pin. */
function whyUnkept(resolved: Resolved): string | undefined {
  const { skill, version } = resolved;
  const current = skill.labels.get(CURRENT) ?? 0;
  const isMovedPast = current < version.number && version.number <= skill.furthestCurrent;
  return whyUnpinned(resolved) ?? (isMovedPast ? "is no longer current" : undefined);
}

/** None for a version that is selected all the same, since something asks for exactly that one. */
export function withdrawalWarnings(
  withdrawn: readonly Withdrawn[],
  selected: readonly SelectedSkill[],
): string[] {
  return withdrawn.flatMap(({ name, ref, why }) => {
    const successor = selected.find((skill) => skill.name === name)?.ref;
    if (successor === ref) return [];
    return `${ref} ${why}, so ${successor ? `${successor} takes its place` : "it was left out"}.`;
  });
}
