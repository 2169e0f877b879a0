import {
  type Catalogue,
  latestVersion,
  namesIn,
  predecessorsOf,
  type Skill,
  usesOfEach,
} from "@skillplane/catalogue";
import {
  type Operations,
  type ParsedInput,
  Problem,
  type SkillUses,
  shortList,
} from "@skillplane/contracts";
import { type Departure, isInService, reasonsToStay, usersOf } from "./archival.ts";
import { checkArchiveLimit } from "./archive-limit.ts";

type Prune = ParsedInput<Operations["pruneSource"]>;
type Known = Pick<Catalogue, "skills" | "agents">;

export interface Pruned extends Departure {
  refusal: Problem | undefined;
  /** Why it is not archived yet. Absent if it is archived at once. */
  staysBecause: string | undefined;
}

/** What becomes of each active skill of the source that its tree no longer holds. */
export function planPruning(catalogue: Known, command: Prune): Pruned[] | Problem {
  const { source, onUsed, dryRun } = command;
  const keep = new Set(command.keep);
  const own = [...catalogue.skills.values()].filter(
    (skill) => skill.source === source && !skill.archived,
  );
  const kept = own.filter(({ name }) => keep.has(name));
  const leaving = own.filter(({ name }) => !keep.has(name));
  if (leaving.length === 0) return [];

  const planned = dryRun ? command.planned : [];
  const successors = successorsOf(catalogue, kept, planned);
  const pastLimit = checkLimit(command, own, leaving, successors);
  if (pastLimit) return pastLimit;

  const names = new Set(leaving.map(({ name }) => name));
  const usesNow = usesOfEach(catalogue, names);
  const usesLater = usesOnceReleased(usesNow, kept, planned);
  const departures = leaving.map((skill) => {
    const lasting = usersOf(skill, usesLater.get(skill.name) as SkillUses, names);
    // A dependent whose new version waits at the gate goes on using the skill until its release.
    const users = dryRun ? lasting : usersOf(skill, usesNow.get(skill.name) as SkillUses, names);
    const successor = successors.get(skill.name);
    const isUsed = lasting.length > 0;
    const evenIfUsed = isUsed && (onUsed === "archive" || skill.archival?.evenIfUsed === true);
    // A source's token cannot end a hold, so no option of a sync overrides one.
    const isStopped = onUsed === "refuse" || (onUsed === "archive" && skill.held);
    const isRefused = isUsed && isStopped && !skill.archival;
    const refusal = isRefused ? stillUsed(skill, successor, lasting) : undefined;
    return { skill, successor, evenIfUsed, users, refusal };
  });

  const arriving = new Set(planned.map(({ name }) => name));
  const isServed = (name: string): boolean =>
    arriving.has(name) || isInService(catalogue.skills, name);
  const reasons = reasonsToStay(departures, isServed);
  return departures.map((one) => ({ ...one, staysBecause: reasons.get(one.skill.name) }));
}

/** The name in the tree for each name that a skill has had. */
function successorsOf(
  { skills }: Known,
  kept: Skill[],
  planned: Prune["planned"],
): Map<string, string> {
  const successors = new Map<string, string>();
  for (const skill of kept) {
    for (const { name } of predecessorsOf(skills, skill)) successors.set(name, skill.name);
  }
  for (const { name, renamedFrom } of planned) {
    const former = renamedFrom === undefined ? undefined : skills.get(renamedFrom);
    if (!former) continue;
    for (const earlier of [former, ...predecessorsOf(skills, former)]) {
      successors.set(earlier.name, name);
    }
  }
  return successors;
}

/** Renames do not count towards the default limit, which is there to catch an incomplete tree. */
function checkLimit(
  { source, archiveUpTo }: Prune,
  own: Skill[],
  leaving: Skill[],
  successors: ReadonlyMap<string, string>,
): Problem | undefined {
  // Those that an earlier sync scheduled have been counted already.
  const counted = leaving.filter(({ archival }) => !archival).map(({ name }) => name);
  const renamed = counted.filter((name) => successors.has(name)).length;
  return checkArchiveLimit({ source, total: own.length, leaving: counted, renamed, archiveUpTo });
}

/** The uses once the tree's skills serve their newest versions, or the planned ones. */
function usesOnceReleased(
  usesNow: ReadonlyMap<string, SkillUses>,
  kept: Skill[],
  planned: Prune["planned"],
): Map<string, SkillUses> {
  const inTree = new Map([
    ...kept.map((skill) => [skill.name, latestVersion(skill).fields.dependsOn] as const),
    ...planned.map(({ name, dependsOn }) => [name, dependsOn] as const),
  ]);
  const uses = new Map<string, SkillUses>();
  for (const [name, now] of usesNow) {
    uses.set(name, { ...now, dependents: now.dependents.filter((other) => !inTree.has(other)) });
  }
  for (const [dependent, dependsOn] of inTree) {
    for (const name of namesIn(dependsOn)) uses.get(name)?.dependents.push(dependent);
  }
  return uses;
}

function stillUsed({ name, held }: Skill, successor: string | undefined, users: string[]): Problem {
  const change = successor ? `is renamed to "${successor}"` : "is no longer in the tree";
  const otherwise = held
    ? `have its team or an admin end the hold, with \`skillplane label ${name} --release\``
    : "--on-used archive to archive it anyway (in the API, onUsed)";
  return new Problem(
    "in_use",
    `"${name}" ${change}, but is used by ${shortList(users)}. Pass --on-used wait to keep it ` +
      `until nothing uses it, or ${otherwise}.`,
    { name },
  );
}
