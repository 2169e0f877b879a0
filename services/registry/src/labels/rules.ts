import {
  isReleased,
  type Skill,
  skillArchived,
  supersedingVersion,
  type Version,
  whyGated,
} from "@skillplane/catalogue";
import {
  CURRENT,
  exactReference,
  LATEST,
  limits,
  Problem,
  type SkillEvent,
} from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";

export function setLabel(skill: Skill, label: string, version: Version): Decision<SkillEvent> {
  const { name, labels } = skill;
  const { number } = version;
  if (label === LATEST) return latestIsReserved();
  if (skill.archived) return skillArchived(name);
  if (version.gated) {
    const why = whyGated({ skill, version });
    return new Problem(
      "gated",
      `${exactReference(name, number)} ${why}, so no label can point at it.`,
    );
  }
  if (!labels.has(label) && label !== CURRENT && labels.size >= limits.labelsPerSkill) {
    const detail = `A skill may have at most ${limits.labelsPerSkill} labels. Remove one first.`;
    return new Problem("limit_exceeded", detail);
  }
  if (labels.get(label) === number) return [];
  return [{ type: "SkillLabelled", data: { name, label, number } }];
}

export function removeLabel(skill: Skill, label: string): Decision<SkillEvent> {
  const { name } = skill;
  if (label === LATEST) return latestIsReserved();
  if (label === CURRENT) {
    const detail = `"${CURRENT}" cannot be removed. Archive the skill to stop it being selected.`;
    return new Problem("invalid_input", detail);
  }
  if (skill.archived) return skillArchived(name);
  return skill.labels.has(label) ? [{ type: "SkillUnlabelled", data: { name, label } }] : [];
}

export function holdCurrent(skill: Skill, at: Version | undefined): Decision<SkillEvent> {
  if (skill.archived) return skillArchived(skill.name);
  const moved = at ? setLabel(skill, CURRENT, at) : [];
  if (moved instanceof Problem || skill.held) return moved;
  return [...moved, { type: "SkillHeld", data: { name: skill.name } }];
}

export function releaseCurrent(skill: Skill): Decision<SkillEvent> {
  if (skill.archived) return skillArchived(skill.name);
  if (!skill.held) return [];
  const newest = supersedingVersion(skill, skill.versions.filter(isReleased));
  const moved = newest ? setLabel(skill, CURRENT, newest) : [];
  if (moved instanceof Problem) return moved;
  return [{ type: "SkillUnheld", data: { name: skill.name } }, ...moved];
}

function latestIsReserved(): Problem {
  const detail = `"${LATEST}" always marks the newest version, and cannot be set or removed.`;
  return new Problem("reserved_name", detail);
}
