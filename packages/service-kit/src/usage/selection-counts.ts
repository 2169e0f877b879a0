import {
  exactReference,
  type Operations,
  type Output,
  type SelectionPlan,
} from "@skillplane/contracts";
import { type ColumnType, type Database, isUnavailable, sql } from "@skillplane/event-store";
import pLimit from "p-limit";
import type { Lifecycle } from "../runtime/lifecycle.ts";

const FLUSH_MS = 1000;
const ROWS_PER_STATEMENT = 1000;

interface Count {
  tenant: string;
  name: string;
  number: number;
  selections: number;
  offers: number;
  last_selected_at: Date | null;
}

type BigCount = ColumnType<string, number, number>;
type Row = Omit<Count, "selections" | "offers"> & { selections: BigCount; offers: BigCount };

/**
 * How often each version is selected or offered. Selection counts in memory and writes each second.
 * The table is in the shared store, so that the registry's `stats` needs no call to selection.
 */
export class SelectionCounts {
  readonly #db: Database<{ "store.selection_counts": Row }>;
  /** By tenant, and then by the version's reference. */
  readonly #unwritten = new Map<string, Map<string, Count>>();
  /** A reader's flush must also wait for one that is under way. */
  readonly #oneAtATime = pLimit(1);

  constructor(db: Database, lifecycle: Lifecycle) {
    this.#db = db.withTables();
    lifecycle.onStop(() => this.flush());
    lifecycle.every(FLUSH_MS, "write selection counts", () =>
      this.flush().catch((error: unknown) => {
        // The store has logged the outage, and the counts are kept for the next try.
        if (!isUnavailable(error)) throw error;
      }),
    );
  }

  add(tenant: string, { selected, shortlist }: SelectionPlan): void {
    for (const { name, ref } of selected) {
      const count = this.#countOf(tenant, name, ref);
      count.selections++;
      count.last_selected_at = new Date();
    }
    for (const { name, ref } of shortlist) this.#countOf(tenant, name, ref).offers++;
  }

  async list(tenant: string, name?: string): Promise<Output<Operations["listSelectionCounts"]>> {
    await this.flush();
    let query = this.#db
      .selectFrom("store.selection_counts")
      .selectAll()
      .where("tenant", "=", tenant);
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

  #countOf(tenant: string, name: string, ref: string): Count {
    const ofTenant = this.#unwritten.get(tenant) ?? new Map<string, Count>();
    let count = ofTenant.get(ref);
    if (!count) {
      const number = numberIn(ref);
      count = { tenant, name, number, selections: 0, offers: 0, last_selected_at: null };
      this.#unwritten.set(tenant, ofTenant.set(ref, count));
    }
    return count;
  }

  #putBack({ tenant, name, number, selections, offers, last_selected_at }: Count): void {
    const count = this.#countOf(tenant, name, exactReference(name, number));
    count.selections += selections;
    count.offers += offers;
    count.last_selected_at ??= last_selected_at;
  }

  flush(): Promise<void> {
    return this.#oneAtATime(() => this.#writeUnwritten());
  }

  async #writeUnwritten(): Promise<void> {
    // In order of key, so that replicas lock the rows they share in one order.
    const counts = inKeyOrder(this.#unwritten).flatMap(inKeyOrder);
    this.#unwritten.clear();
    try {
      while (counts.length > 0) {
        await this.#write(counts.slice(0, ROWS_PER_STATEMENT));
        counts.splice(0, ROWS_PER_STATEMENT);
      }
    } finally {
      for (const count of counts) this.#putBack(count);
    }
  }

  async #write(counts: Count[]): Promise<void> {
    await this.#db
      .insertInto("store.selection_counts")
      .values(counts)
      .onConflict((conflict) =>
        conflict.columns(["tenant", "name", "number"]).doUpdateSet({
          selections: sql`selection_counts.selections + excluded.selections`,
          offers: sql`selection_counts.offers + excluded.offers`,
          last_selected_at: sql`greatest(selection_counts.last_selected_at, excluded.last_selected_at)`,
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
