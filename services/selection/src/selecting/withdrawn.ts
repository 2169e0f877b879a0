import { type Resolved, resolveEvenIfPurged, type SkillLookup } from "@skillplane/catalogue";
import { CURRENT, exactReference, Problem, type SelectedSkill } from "@skillplane/contracts";
import type { PlanRequest } from "@skillplane/selector";

/** The references with which a conversation keeps using particular versions. */
export type ConversationRefs = Pick<PlanRequest, "pinned" | "carry" | "kept">;

/** A version that a conversation may no longer use, as after a rollback or a purge. */
interface Withdrawn {
  name: string;
  ref: string;
  why: string;
}

export interface CheckedRefs {
  refs: ConversationRefs;
  withdrawn: Withdrawn[];
}

/**
 * A conversation keeps its versions when newer ones come, but not one that was withdrawn. Such a
 * reference becomes the skill's bare name, so the skill stays, at its `current` version.
 */
export function withoutWithdrawn(
  skills: SkillLookup,
  { pinned, carry, kept }: ConversationRefs,
): CheckedRefs {
  const withdrawn = new Map<string, Withdrawn>();

  function renewed(written: string, whyOf: typeof whyNotKept): string {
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

  const refs = {
    pinned: pinned.map((ref) => renewed(ref, whyNotPinnable)),
    carry: carry.map((ref) => renewed(ref, whyNotKept)),
    kept: kept.filter((ref) => renewed(ref, whyNotKept) === ref),
  };
  return { refs, withdrawn: [...withdrawn.values()] };
}

/** A rolled-back version is still allowed while a hold keeps `current` on it. */
function whyNotPinnable({ skill, version }: Resolved): string | undefined {
  if (version.purged) return "was purged";
  const isCurrent = version.number === skill.labels.get(CURRENT);
  return version.leftBehind && !isCurrent ? "was rolled back" : undefined;
}

/** Moving `current` back withdraws the newer version from carried and kept skills, but not pins. */
function whyNotKept(resolved: Resolved): string | undefined {
  const { skill, version } = resolved;
  const current = skill.labels.get(CURRENT) ?? 0;
  const isMovedPast = current < version.number && version.number <= skill.furthestCurrent;
  return whyNotPinnable(resolved) ?? (isMovedPast ? "is no longer current" : undefined);
}

/** There is no warning for a version that was selected anyway, by an exact reference. */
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
