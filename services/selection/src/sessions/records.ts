import type { RecordedSkill, ReplayDifference, SelectionPlan } from "@skillplane/contracts";

/** A reason's `matched` is the user's own words, so it is kept only with the message. */
export function recordedSkills({ selected }: SelectionPlan, keepWords: boolean): RecordedSkill[] {
  return selected.map(({ name, ref, via, score, loaded, reasons }) => ({
    name,
    ref,
    via,
    score,
    loaded,
    reasons: keepWords ? reasons : reasons.map(({ matched, ...rest }) => rest),
  }));
}

type Side = ReplayDifference["recorded"];

/** The skills that only one side selected, or that the two selected differently. */
export function differences(
  recorded: readonly RecordedSkill[],
  replayed: readonly RecordedSkill[],
): ReplayDifference[] {
  const names = new Set([...recorded, ...replayed].map(({ name }) => name));
  return [...names]
    .map((name) => ({ name, recorded: sideOf(recorded, name), replayed: sideOf(replayed, name) }))
    .filter((sides) => JSON.stringify(sides.recorded) !== JSON.stringify(sides.replayed));
}

function sideOf(skills: readonly RecordedSkill[], name: string): Side {
  const skill = skills.find((candidate) => candidate.name === name);
  if (!skill) return null;
  const { ref, via, score, loaded } = skill;
  return { name, ref, via, score, loaded };
}
