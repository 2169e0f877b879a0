import { describeOwnership, type Skill } from "@skillplane/catalogue";
import {
  type MessageReport,
  matchesOwnership,
  type ReportGroup,
  type SkillFilter,
} from "@skillplane/contracts";
import { groupMessages, type MessageToGroup, probableSkill } from "@skillplane/selector";
import { pageFrom } from "@skillplane/service-kit";
import type { WorkingCopy } from "../worker/working-copy.ts";

const EXCERPT_CHARACTERS = 300;

export type ReportToGroup = MessageToGroup &
  Pick<MessageReport, "id" | "shouldSelect" | "times" | "misses">;

interface GroupingRequest {
  reports: ReportToGroup[];
  /** Keeps only the reports that name a skill of this team or source. */
  owner: SkillFilter;
  /** Whether the skills' vectors can be had. If not, a group's skill is guessed from words. */
  canEncode: boolean;
  limit: number;
  cursor: string | undefined;
}

interface GroupPage {
  groups: Omit<ReportGroup, "id">[];
  total: number;
  nextCursor?: string | undefined;
}

/** Runs on a worker thread. Only the groups of the page are given a skill, which takes scoring. */
export async function groupReports(
  copy: WorkingCopy,
  { reports, owner, canEncode, ...paging }: GroupingRequest,
): Promise<GroupPage> {
  const skillNamed = (name: string | null): Skill | undefined =>
    name === null ? undefined : copy.catalogue.skills.get(name);
  const owned = reports.filter(({ skill }) => matchesOwnership(skillNamed(skill) ?? {}, owner));
  const all = [true, false]
    .flatMap((wanted) => groupMessages(owned.filter(({ shouldSelect }) => shouldSelect === wanted)))
    .sort((a, b) => timesOf(b) - timesOf(a) || b.length - a.length);
  const { items, nextCursor } = pageFrom(all, paging);

  const usesMeaning = canEncode && items.some((group) => namedIn(group) === null);
  if (usesMeaning) await copy.encode();
  const source = { ...copy.source(), vectors: usesMeaning ? copy.vectors : undefined };

  const groups = items.map((group) => {
    const named = namedIn(group);
    const skill = named ?? probableSkill(source, group);
    const known = skillNamed(skill);
    return {
      skill,
      ownership: known ? describeOwnership(known) : null,
      guessed: skill !== named,
      shouldSelect: group.every(({ shouldSelect }) => shouldSelect),
      times: timesOf(group),
      reports: group.map(({ id, skill, times, misses, message }) => ({
        id,
        skill,
        times,
        misses,
        excerpt: excerptOf(message),
      })),
    };
  });
  return { groups, total: all.length, nextCursor };
}

/** The reports of one group name at most one skill. */
function namedIn(group: readonly ReportToGroup[]): string | null {
  return group.find(({ skill }) => skill !== null)?.skill ?? null;
}

function timesOf(group: readonly ReportToGroup[]): number {
  return group.reduce((sum, { times }) => sum + times, 0);
}

function excerptOf(message: string): string {
  if (message.length <= EXCERPT_CHARACTERS) return message;
  return `${message.slice(0, EXCERPT_CHARACTERS).toWellFormed()}…`;
}
