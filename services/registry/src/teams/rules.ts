import { isDeepStrictEqual } from "node:util";
import {
  checkTeam,
  isAdmin,
  latestVersion,
  type Member,
  managedBySource,
  type Skill,
} from "@skillplane/catalogue";
import type { FileEntry, Problem, SkillEvent, VersionRecord } from "@skillplane/contracts";
import { digestOf, OWN_METADATA_PATH } from "@skillplane/skill-format";
import type { ProposedEvent } from "../skills/rules.ts";

/**
 * Refuses events that the actor may not append to a skill. It judges the events and not the
 * operation, so that no way of writing can get round it.
 */
export function checkOwnership(
  actor: Member,
  skill: Skill | undefined,
  events: readonly SkillEvent[],
): Problem | undefined {
  const changes = events.filter((event) => !isUse(event));
  if (!skill || changes.length === 0 || isAdmin(actor) || isOwnSource(actor, skill)) {
    return undefined;
  }
  const refusal = checkTeam(actor, skill);
  if (refusal || skill.source === undefined) return refusal;
  return bypassesSource(skill, changes) ? managedBySource(skill) : undefined;
}

/** Any team's agents may use a skill, and a binding does not change it. */
function isUse({ type }: SkillEvent): boolean {
  return type === "SkillBound" || type === "SkillUnbound";
}

function isOwnSource({ source }: Member, skill: Skill): boolean {
  return source !== undefined && source === skill.source;
}

/** Whether the events make a change that belongs in Git. A new type of event does, until listed here. */
function bypassesSource(skill: Skill, events: readonly SkillEvent[]): boolean {
  // A label that moves with a new or released version is judged as part of that.
  const movesWithVersion = events.some(
    ({ type }) => type === "SkillVersioned" || type === "SkillVersionReleased",
  );
  // Labels are not in Git, so the team sets them. Without a team, anyone could serve an old version.
  const mayLabel = Boolean(skill.team);
  const isRejection = events.some(({ type }) => type === "SkillVersionRejected");
  return !events.every((event) => {
    switch (event.type) {
      case "SkillVersioned":
        return event.data.cause === "calibration" && changesOnlyTriggers(skill, event.data);
      case "SkillApprovalRequested":
      case "SkillVersionApproved":
      case "SkillVersionRejected":
      case "SkillVersionReleased":
        return true;
      // A rejection takes back the details that the version stated.
      case "SkillDetailsChanged":
        return isRejection;
      case "SkillLabelled":
        return mayLabel || movesWithVersion;
      case "SkillUnlabelled":
      case "SkillHeld":
      case "SkillUnheld":
        return mayLabel;
      default:
        return false;
    }
  });
}

/** The triggers share their file with a skill's contract and permissions, so fields count too. */
function changesOnlyTriggers(skill: Skill, after: VersionRecord): boolean {
  const before = latestVersion(skill);
  const otherFiles = (files: FileEntry[]): string =>
    digestOf(files.filter(({ path }) => path !== OWN_METADATA_PATH));
  // As stored: JSON drops the fields that are undefined.
  const otherFields = ({ fields: { triggers, ...others } }: VersionRecord): unknown =>
    JSON.parse(JSON.stringify(others));
  return (
    otherFiles(before.files) === otherFiles(after.files) &&
    isDeepStrictEqual(otherFields(before), otherFields(after))
  );
}

/**
 * Gives a skill the actor's team, if the actor has just one. That happens when the skill is
 * created, or when a sync makes a version of one that never had a team.
 */
export function withActorsTeam(
  { teams = [] }: Member,
  skill: Skill | undefined,
  proposed: ProposedEvent[],
): ProposedEvent[] {
  const [team] = teams;
  if (team === undefined || teams.length > 1 || skill?.team !== undefined) return proposed;
  if (proposed.some(({ type }) => type === "SkillTeamAssigned")) return proposed;
  return proposed.flatMap((event): ProposedEvent[] => {
    if (event.type !== "NewVersion" || (skill && event.draft.cause !== "sync")) return [event];
    return [{ type: "SkillTeamAssigned", data: { name: event.draft.name, team } }, event];
  });
}

export function assignTeam({ name, team: before }: Skill, team: string | null): SkillEvent[] {
  return before === team ? [] : [{ type: "SkillTeamAssigned", data: { name, team } }];
}
