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
}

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
    const { name, propose } = await read();
    const first = plan.get(name);
    if (first) throw nameUsedTwice(name, first.path);
    plan.set(name, { name, propose, path });
    return skills.preview(caller, name, propose);
  });
  if (dryRun) return { skills: checked, position: START };
  const refused = checked.filter(({ status }) => status === "refused");
  if (refused.length > 0) return { skills: refused, position: START };

  const applied = await rowsOf([...plan.values()], ({ name, propose }) =>
    skills.change(caller, name, propose),
  );
  const { lastEvent } = await skills.catalogue(caller.tenant);
  return { skills: applied, position: lastEvent?.position ?? START };
}

async function rowsOf<Item extends { path: string }>(
  items: Item[],
  attempt: (item: Item) => Promise<Changed>,
): Promise<SyncedSkill[]> {
  const rows: SyncedSkill[] = [];
  for (const group of batches(items, { maxItems: ITEMS_AT_ONCE })) {
    rows.push(...(await Promise.all(group.map((item) => rowOf(item.path, () => attempt(item))))));
  }
  return rows;
}

/** A refusal is the item's row in the report; only an outage is thrown. */
async function rowOf(source: string, attempt: () => Promise<Changed>): Promise<SyncedSkill> {
  try {
    const { skill, state, appended } = await attempt();
    const status = STATUS_BY_EVENT.find(([type]) => appended.includes(type))?.[1] ?? "unchanged";
    const findings = appended.includes("SkillVersioned") ? skill.findings : [];
    const renamed = appended.includes("SkillRenamed") && { renamedFrom: state.renamedFrom?.name };
    return { name: skill.name, source, status, ref: skill.ref, findings, error: null, ...renamed };
  } catch (error) {
    if (!isProblem(error) || isProblem(error, "unavailable", "timeout")) throw error;
    return refusedSkill({ source }, error);
  }
}
