import { resolveActive, resolveReference } from "@skillplane/catalogue";
import { cardOf, type IndexedCatalogue, sourceOf } from "@skillplane/catalogue-index";
import { orRefuse, Problem } from "@skillplane/contracts";
import {
  type LoadedSkill,
  type PlanRequest,
  planSelection,
  type Selection,
} from "@skillplane/selector";
import { within } from "@skillplane/service-kit";
import { planInLineup } from "./lineup-plan.ts";

/** How long a turn waits for any one answer from the database before it does without. */
export const TURN_WAIT_MS = 750;

export interface Planned extends Selection {
  /** The last event of the catalogue that the plan was made from. */
  lastEvent: { id: string; position: string } | undefined;
}

/** Reads the database only for a version that is neither current nor recently used. */
export async function plan(indexed: IndexedCatalogue, request: PlanRequest): Promise<Planned> {
  const cold = indexed.lineups.of(request);
  // The plan warns of whatever is still missing after the wait.
  if (cold?.unloadedCount) await within(TURN_WAIT_MS, cold.load()).catch(() => {});

  // Asked for again, since the catalogue may have moved meanwhile.
  const lineup = indexed.lineups.of(request);
  if (!lineup) return planOnCurrent(indexed, request);
  return { ...planInLineup(lineup, request), lastEvent: indexed.catalogue.lastEvent };
}

async function planOnCurrent(indexed: IndexedCatalogue, request: PlanRequest): Promise<Planned> {
  const warnings: string[] = [];

  async function load(ref: string): Promise<LoadedSkill[]> {
    const resolved = orRefuse(resolveReference(indexed.catalogue.skills, ref));
    try {
      return [await within(TURN_WAIT_MS, indexed.load(resolved))];
    } catch {
      warnings.push(`The content of ${ref} could not be read from the database.`);
      return [];
    }
  }

  const inUse = await Promise.all(supersededInUse(indexed, request).map(load));
  const { lastEvent } = indexed.catalogue;
  const source = sourceOf(indexed, inUse.flat());
  const planNow = (): Selection =>
    planSelection({ ...source, contentOf: (skill) => indexed.inMemory(skill)?.content }, request);

  let selection = planNow();
  if (selection.unread.length > 0) {
    await Promise.all(selection.unread.map(({ ref }) => load(ref)));
    selection = planNow();
  }
  selection.plan.warnings.push(...new Set(warnings));
  return { ...selection, lastEvent };
}

/** The versions that a conversation is using and that are no longer current. */
function supersededInUse(indexed: IndexedCatalogue, { kept, carry }: PlanRequest): string[] {
  return [...new Set([...kept, ...carry])].flatMap((written) => {
    const resolved = resolveActive(indexed.catalogue.skills, written);
    if (resolved instanceof Problem) return [];
    const { name, ref } = cardOf(resolved);
    return indexed.index.get(name)?.ref === ref ? [] : ref;
  });
}
