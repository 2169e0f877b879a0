import { isReleased } from "./current.ts";
import { predecessorsOf } from "./renames.ts";
import type { Resolved, SkillLookup } from "./resolve.ts";
import type { Version } from "./skill.ts";

/**
 * The version whose `evals/` count for this one. An update that comes without any keeps those of
 * the last released version that had some, and a renamed skill those of its former name.
 */
export function sourceOfEvals(
  skills: SkillLookup,
  resolved: Resolved,
  isScenarioFile: (file: { path: string }) => boolean,
): Resolved | undefined {
  function hasEvals({ files, purged }: Version): boolean {
    return !purged && files.some(isScenarioFile);
  }

  function ownSource({ skill, version }: Resolved): Resolved | undefined {
    if (hasEvals(version)) return { skill, version };
    const earlier = skill.versions.findLast(
      (other) =>
        other.number < version.number && isReleased(other) && !other.leftBehind && hasEvals(other),
    );
    return earlier && { skill, version: earlier };
  }

  let source = ownSource(resolved);
  let { renamedFrom } = resolved.skill;
  for (const skill of predecessorsOf(skills, resolved.skill)) {
    const version = skill.versions[(renamedFrom?.number ?? 0) - 1];
    source ??= version && ownSource({ skill, version });
    renamedFrom = skill.renamedFrom;
  }
  return source;
}
