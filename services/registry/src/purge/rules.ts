import {
  isReleased,
  resolveEvenIfPurged,
  type Skill,
  supersedingVersion,
  type Version,
} from "@skillplane/catalogue";
import { CURRENT, orRefuse, Problem, parseReference, type SkillEvent } from "@skillplane/contracts";
import { detailsWithout } from "../skills/details.ts";

/**
 * The version to purge. Labels and ranges are refused: they move, so repeating the request could
 * purge a second version.
 */
export function purgeTarget(skill: Skill, selector: string): Version | Problem {
  const written = `${skill.name}@${selector}`;
  const resolved = resolveEvenIfPurged({ get: () => skill }, written);
  if (resolved instanceof Problem) return resolved;

  const { version } = resolved;
  const kind = orRefuse(parseReference(written)).version?.kind;
  const sameDigest = skill.versions.filter(({ digest }) => digest === version.digest);
  const isExact =
    kind === "number" || kind === "semver" || (kind === "digest" && sameDigest.length === 1);
  if (isExact) return version;
  return new Problem(
    "invalid_input",
    `A purge cannot be undone, and ${written} may mean another version next time. ` +
      `Name it by its number: it is ${skill.name}@${version.number} now.`,
  );
}

/**
 * `current` steps back to the version before, held or not. Any other label on it is removed, and
 * the details that its files stated go with them.
 */
export function purge(skill: Skill, version: Version, reason: string): SkillEvent[] {
  if (version.purged) return [];
  const { name } = skill;
  const { number } = version;
  const earlier = supersedingVersion(
    skill,
    skill.versions.slice(0, number - 1).filter((other) => isReleased(other) && !other.leftBehind),
  );

  const relabelled = [...skill.labels]
    .filter(([, labelled]) => labelled === number)
    .map(
      ([label]): SkillEvent =>
        label === CURRENT && earlier
          ? { type: "SkillLabelled", data: { name, label, number: earlier.number } }
          : { type: "SkillUnlabelled", data: { name, label } },
    );
  return [
    ...relabelled,
    ...detailsWithout(skill, version),
    { type: "SkillVersionPurged", data: { name, number, reason } },
  ];
}
