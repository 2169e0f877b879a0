import {
  exactReference,
  type Operations,
  type Output,
  type SelectionPlan,
} from "@skillplane/contracts";
import { type ColumnType, type Database, sql } from "@skillplane/event-store";
import type { Platform } from "@skillplane/service-kit";

const FLUSH_MS = 10_000;
const ROWS_PER_STATEMENT = 1000;

interface Tally {
  tenant: string;
  name: string;
  number: number;
  selections: number;
  offers: number;
  last_selected_at: Date | null;
}

type BigCount = ColumnType<string, number, number>;
type Row = Omit<Tally, "selections" | "offers"> & { selections: BigCount; offers: BigCount };

/** How often each version is selected or offered: counted in memory, and written now and then. */
export class Counts {
  readonly #db: Database<{ "selection.counts": Row }>;
  /** By tenant, and then by the version's reference. */
  readonly #unwritten = new Map<string, Map<string, Tally>>();

  constructor({ store, lifecycle }: Platform) {
    this.#db = store.db.withTables();
    lifecycle.onStop(() => this.flush());
    lifecycle.every(FLUSH_MS, "write selection counts", () => this.flush());
  }

  add(tenant: string, { selected, shortlist }: SelectionPlan): void {
    for (const { name, ref } of selected) {
      const tally = this.#tallyOf(tenant, name, ref);
      tally.selections++;
      tally.last_selected_at = new Date();
    }
    for (const { name, ref } of shortlist) this.#tallyOf(tenant, name, ref).offers++;
  }

  async list(tenant: string, name?: string): Promise<Output<Operations["listSelectionCounts"]>> {
    await this.flush();
    let query = this.#db.selectFrom("selection.counts").selectAll().where("tenant", "=", tenant);
    if (name !== undefined) query = query.where("name", "=", name);
    const rows = await query.orderBy("name").orderBy("number").execute();
    const counts = rows.map((row) => ({
      name: row.name,
      number: row.number,
      selections: Number(row.selections),
      offers: Number(row.offers),
      lastSelectedAt: row.last_selected_at?.toISOString() ?? null,
    }));
    return { counts };
  }

  #tallyOf(tenant: string, name: string, ref: string): Tally {
    const ofTenant = this.#unwritten.get(tenant) ?? new Map<string, Tally>();
    let tally = ofTenant.get(ref);
    if (!tally) {
      const number = numberIn(ref);
      tally = { tenant, name, number, selections: 0, offers: 0, last_selected_at: null };
      this.#unwritten.set(tenant, ofTenant.set(ref, tally));
    }
    return tally;
  }

  #putBack({ tenant, name, number, selections, offers, last_selected_at }: Tally): void {
    const tally = this.#tallyOf(tenant, name, exactReference(name, number));
    tally.selections += selections;
    tally.offers += offers;
    tally.last_selected_at ??= last_selected_at;
  }

  async flush(): Promise<void> {
    // In order of key, so that replicas lock the rows they share in one order.
    const tallies = inKeyOrder(this.#unwritten).flatMap(inKeyOrder);
    this.#unwritten.clear();
    try {
      while (tallies.length > 0) {
        await this.#write(tallies.slice(0, ROWS_PER_STATEMENT));
        tallies.splice(0, ROWS_PER_STATEMENT);
      }
    } finally {
      for (const tally of tallies) this.#putBack(tally);
    }
  }

  async #write(tallies: Tally[]): Promise<void> {
    await this.#db
      .insertInto("selection.counts")
      .values(tallies)
      .onConflict((conflict) =>
        conflict.columns(["tenant", "name", "number"]).doUpdateSet({
          selections: sql`counts.selections + excluded.selections`,
          offers: sql`counts.offers + excluded.offers`,
          last_selected_at: sql`greatest(counts.last_selected_at, excluded.last_selected_at)`,
        }),
      )
      .execute();
  }
}

function inKeyOrder<Value>(map: ReadonlyMap<string, Value>): Value[] {
  return [...map.keys()].sort().map((key) => map.get(key) as Value);
}

function numberIn(ref: string): number {
  return Number(ref.slice(ref.lastIndexOf("@") + 1));
}
