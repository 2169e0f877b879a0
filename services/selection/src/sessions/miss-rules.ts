import {
  type LikelyMiss,
  type ListedSelection,
  limits,
  type SelectedSkill,
  type SelectionRecord,
  type TurnOutcome,
} from "@skillplane/contracts";
import type { Session, SkillVersion } from "./session.ts";

/** A model that loads more than this in one turn is browsing. */
const MISSES_PER_TURN = 3;
/** A skill that is named later than this after a turn is for a new request. */
const NAMED_WITHIN_MS = 10 * 60_000;
/** Pinned skills and dependencies come whatever the message says, so they tell nothing about it. */
const FOR_THE_MESSAGE: readonly SelectedSkill["via"][] = ["explicit", "scored", "carried"];

/** A turn's outcome before the model has loaded anything. */
export function outcomeOf({ selected, shortlist = [] }: SelectionRecord): TurnOutcome {
  if (selected.some(({ via }) => FOR_THE_MESSAGE.includes(via))) return "selected";
  return shortlist.length > 0 ? "shortlist" : "nothing";
}

/** The miss that a model shows by loading a skill during this turn, if any. */
export function missesShownByLoad(turn: ListedSelection, skill: SkillVersion): LikelyMiss[] {
  return newMisses(turn, [skill], "model");
}

/** The skills that a turn names and that the session was not using. Most turns have none. */
export function newlyNamed(before: Session, { selected }: SelectionRecord): SkillVersion[] {
  return selected.filter(
    ({ name, via }) => via === "explicit" && !before.turn.some((skill) => skill.name === name),
  );
}

/**
 * The misses that a user shows by naming skills at `time`, in the turn after this one. If this turn
 * did get a skill, the user has more likely moved on, unless the one they name was a runner-up.
 */
export function missesShownByNaming(
  turn: ListedSelection,
  named: readonly SkillVersion[],
  time: string,
): LikelyMiss[] {
  if (Date.parse(time) - Date.parse(turn.time) > NAMED_WITHIN_MS) return [];
  const gotNoSkill = turn.outcome === "nothing" || turn.outcome === "shortlist";
  const wasOffered = ({ name }: SkillVersion): boolean =>
    turn.shortlist?.some((offer) => offer.name === name) ?? false;
  return newMisses(turn, gotNoSkill ? named : named.filter(wasOffered), "user");
}

/** Counts no miss for a skill that scoring could not have selected: it is disabled, or scoring is off. */
function newMisses(
  { request, selected, misses }: ListedSelection,
  skills: readonly SkillVersion[],
  by: LikelyMiss["by"],
): LikelyMiss[] {
  if (request.mode !== "auto") return [];
  const known = new Set([...selected, ...misses].map(({ name }) => name));
  return skills
    .filter(({ name }) => !known.has(name) && !request.disabled.includes(name))
    .slice(0, MISSES_PER_TURN - misses.length)
    .map(({ name, ref }) => ({ name, ref, by }));
}

/** A turn's message as a report can hold it. Undefined if it was not kept, or is blank. */
export function reportable({ message = "" }: SelectionRecord): string | undefined {
  const start = message.replaceAll("\0", " ").trim().slice(0, limits.scenarioCharacters);
  return start.toWellFormed() || undefined;
}
