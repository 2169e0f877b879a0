import { type Skill, skillArchived, type Version } from "@skillplane/catalogue";
import { CURRENT, type SkillEvent } from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";

/** What a decision becomes with the release gate on: its version is gated, and `current` stays. */
export function gate(skill: Skill | undefined, events: SkillEvent[]): SkillEvent[] {
  const made = events.find((event) => event.type === "SkillVersioned");
  if (!made) return events;
  const { number, restores } = made.data;
  const restoresReleased = restores !== undefined && !skill?.versions[restores - 1]?.gated;
  if (restoresReleased) return events;

  return events
    .filter((event) => !(event.type === "SkillLabelled" && event.data.number === number))
    .map((event) => (event === made ? { ...made, data: { ...made.data, gated: true } } : event));
}

export function override(skill: Skill, version: Version, reason: string): Decision<SkillEvent> {
  return skill.archived ? skillArchived(skill.name) : release(skill, [version], { reason });
}

/** Releases those of a skill's versions that passed a check and still wait. */
export function releasePassed(
  skill: Skill,
  passed: readonly number[],
  check: string,
): SkillEvent[] {
  if (skill.archived) return [];
  const versions = [...new Set(passed)].flatMap((number) => skill.versions[number - 1] ?? []);
  return release(skill, versions, { check });
}

function release(
  skill: Skill,
  versions: readonly Version[],
  grounds: { check?: string; reason?: string },
): SkillEvent[] {
  const { name } = skill;
  const numbers = versions.filter(({ gated }) => gated).map(({ number }) => number);
  const events = numbers.map(
    (number): SkillEvent => ({ type: "SkillVersionReleased", data: { name, number, ...grounds } }),
  );

  // `current` never goes backwards, nor to a version that a released one has superseded.
  const number = Math.max(0, ...numbers);
  const newestReleased = skill.versions.findLast(({ gated }) => !gated)?.number ?? 0;
  if (!skill.held && number > newestReleased) {
    const { check } = grounds;
    events.push({ type: "SkillLabelled", data: { name, label: CURRENT, number, check } });
  }
  return events;
}
