import { latestVersion, type Skill, skillEtag, unlessStale } from "@skillplane/catalogue";
import type { Proposal } from "./rules.ts";

/** Refuses a change to a skill whose files, details or status are not those that `etag` stands for. */
export function unlessSkillChanged(
  skill: Skill,
  etag: string | undefined,
  proposal: Proposal,
): Proposal {
  const { name } = skill;
  const latest = latestVersion(skill);
  return unlessStale(proposal, {
    expected: etag,
    actual: skillEtag(skill, latest),
    what: `"${name}", whose newest version is ${latest.number},`,
    extensions: { name, latest: latest.number },
  });
}
