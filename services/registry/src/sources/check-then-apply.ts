import type { Skill } from "@skillplane/catalogue";
import {
  isProblem,
  nameUsedTwice,
  refusedSkill,
  type SyncedSkill,
  type SyncReport,
} from "@skillplane/contracts";
import { batches, START } from "@skillplane/event-store";
import type { Caller } from "@skillplane/service-kit";
import type { Changed, Propose, Skills } from "../skills/skills.ts";

interface Planned {
  name: string;
  propose: Propose;
  /** What the row says besides, if the skill is left without a new version. */
  remarks?(skill: Skill): Partial<SyncedSkill>;
}

type Attempted = Changed & Pick<Planned, "remarks">;

/** What a sync does to one skill. */
export interface SyncItem {
  path: string;
  read(): Promise<Planned>;
}

/** Changes that are made at once also commit together. */
const ITEMS_AT_ONCE = 50;

/** The first event that is found gives a row its status. */
const STATUS_BY_EVENT = [
  ["SkillRegistered", "created"],
  ["SkillRestored", "restored"],
  ["SkillArchivalCancelled", "restored"],
  ["SkillArchived", "archived"],
  ["SkillVersioned", "versioned"],
] as const;

/** Writes nothing unless every item would pass. */
export async function checkThenApply(
  skills: Skills,
  caller: Caller,
  items: SyncItem[],
  dryRun: boolean,
): Promise<SyncReport> {
  const plan = new Map<string, Planned & { path: string }>();
  const checked = await rowsOf(items, async ({ path, read }) => {
    const planned = await read();
    const { name, propose, remarks } = planned;
    const first = plan.get(name);
    if (first) throw nameUsedTwice(name, first.path);
    plan.set(name, { ...planned, path });
    return { ...(await skills.preview(caller, name, propose)), remarks };
  });
  if (dryRun) return { skills: checked, position: START };
  const refused = checked.filter(({ status }) => status === "refused");
  if (refused.length > 0) return { skills: refused, position: START };

  const applied = await rowsOf([...plan.values()], async ({ name, propose, remarks }) => ({
    ...(await skills.change(caller, name, propose)),
    remarks,
  }));
  const { lastEvent } = await skills.catalogue(caller.tenant);
  return { skills: applied, position: lastEvent?.position ?? START };
}

async function rowsOf<Item extends { path: string }>(
  items: Item[],
  attempt: (item: Item) => Promise<Attempted>,
): Promise<SyncedSkill[]> {
  const rows: SyncedSkill[] = [];
  for (const group of batches(items, { maxItems: ITEMS_AT_ONCE })) {
    rows.push(...(await Promise.all(group.map((item) => rowOf(item.path, () => attempt(item))))));
  }
  return rows;
}

/** A refusal is the item's row in the report; only an outage is thrown. */
async function rowOf(source: string, attempt: () => Promise<Attempted>): Promise<SyncedSkill> {
  try {
    const { skill, state, appended, remarks } = await attempt();
    const status = STATUS_BY_EVENT.find(([type]) => appended.includes(type))?.[1] ?? "unchanged";
    const said = appended.includes("SkillVersioned")
      ? { findings: skill.findings, whyGated: skill.version.whyGated }
      : remarks?.(state);
    const renamed = appended.includes("SkillRenamed") && { renamedFrom: state.renamedFrom?.name };
    const pulled = appended.includes("SkillTriggersPulled") && { pulledTriggers: true as const };
    const { name, ref } = skill;
    return { name, source, status, ref, findings: [], error: null, ...said, ...renamed, ...pulled };
  } catch (error) {
    if (!isProblem(error) || isProblem(error, "unavailable", "timeout")) throw error;
    return refusedSkill({ source }, error);
  }
}
