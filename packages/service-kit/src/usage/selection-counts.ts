import {
  addUsage,
  exactReference,
  NO_USAGE,
  type Operations,
  type Output,
  type SelectionPlan,
  type Usage,
} from "@skillplane/contracts";
import { type Database, ignoreOutage, sql } from "@skillplane/event-store";
import pLimit from "p-limit";
import type { Lifecycle } from "../runtime/lifecycle.ts";

const FLUSH_MS = 1000;

interface Count extends Usage {
  tenant: string;
  name: string;
  number: number;
  last_selected_at: Date | null;
}

/**
 * How often each version is selected, offered, loaded by a model or missed. Selection counts in
 * memory and writes each second. The table is in the shared store, so that the registry's `stats`
 * needs no call to selection.
 */
export class SelectionCounts {
  readonly #db: Database;
  /** By tenant, and then by the version's reference. */
  readonly #unwritten = new Map<string, Map<string, Count>>();
  /** Serialises flushes, so that `list` also waits for one that is already under way. */
  readonly #oneAtATime = pLimit(1);

  constructor(db: Database, lifecycle: Lifecycle) {
    this.#db = db;
    lifecycle.onStop(() => this.flush());
    lifecycle.every(FLUSH_MS, "write selection counts", () => this.flush().catch(ignoreOutage));
  }

  add(tenant: string, { selected, shortlist }: SelectionPlan): void {
    for (const { name, ref } of selected) {
      const count = this.#countOf(tenant, name, ref);
      count.selections++;
      count.last_selected_at = new Date();
    }
    for (const { name, ref } of shortlist) this.#countOf(tenant, name, ref).offers++;
  }

  addOne(
    tenant: string,
    kind: "loads" | "misses",
    { name, ref }: { name: string; ref: string },
  ): void {
    this.#countOf(tenant, name, ref)[kind]++;
  }

  async list(tenant: string, name?: string): Promise<Output<Operations["listSelectionCounts"]>> {
    await this.flush();
    const { rows } = await sql<Count>`
      select name, number, selections::float8, offers::float8, loads::float8, misses::float8,
        last_selected_at
      from store.selection_counts
      where tenant = ${tenant} and ${name === undefined ? sql`true` : sql`name = ${name}`}
      order by name, number`.execute(this.#db);
    const counts = rows.map(({ last_selected_at, ...count }) => ({
      ...count,
      lastSelectedAt: last_selected_at?.toISOString() ?? null,
    }));
    return { counts };
  }

  #countOf(tenant: string, name: string, ref: string): Count {
    const ofTenant = this.#unwritten.get(tenant) ?? new Map<string, Count>();
    let count = ofTenant.get(ref);
    if (!count) {
      const number = Number(ref.slice(ref.lastIndexOf("@") + 1));
      count = { tenant, name, number, ...NO_USAGE, last_selected_at: null };
      this.#unwritten.set(tenant, ofTenant.set(ref, count));
    }
    return count;
  }

  #putBack({ tenant, name, number, last_selected_at, ...unwritten }: Count): void {
    const count = this.#countOf(tenant, name, exactReference(name, number));
    Object.assign(count, addUsage(count, unwritten));
    count.last_selected_at ??= last_selected_at;
  }

  flush(): Promise<void> {
    return this.#oneAtATime(() => this.#writeUnwritten());
  }

  async #writeUnwritten(): Promise<void> {
    const counts = [...this.#unwritten.values()].flatMap((ofTenant) => [...ofTenant.values()]);
    if (counts.length === 0) return;
    this.#unwritten.clear();
    try {
      // In order of key, so that replicas lock the rows they share in one order.
      await sql`
        insert into store.selection_counts as stored
        select * from json_populate_recordset(null::store.selection_counts, ${JSON.stringify(counts)})
        order by tenant, name, number
        on conflict (tenant, name, number) do update set
          selections = stored.selections + excluded.selections,
          offers = stored.offers + excluded.offers,
          loads = stored.loads + excluded.loads,
          misses = stored.misses + excluded.misses,
          last_selected_at = greatest(stored.last_selected_at, excluded.last_selected_at)
      `.execute(this.#db);
    } catch (error) {
      for (const count of counts) this.#putBack(count);
      throw error;
    }
  }
}
