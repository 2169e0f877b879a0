import type { Operations, Output, SelectedSkill } from "@skillplane/contracts";
import { type ColumnType, type Database, sql } from "@skillplane/event-store";
import type { Platform } from "@skillplane/service-kit";

const FLUSH_MS = 10_000;
const ROWS_PER_STATEMENT = 1000;

interface Tally {
  tenant: string;
  name: string;
  number: number;
  selections: number;
  last_selected_at: Date;
}

type Row = Omit<Tally, "selections"> & { selections: ColumnType<string, number, number> };

/** How often each version is selected: counted in memory, and written now and then. */
export class Counts {
  readonly #db: Database<{ "selection.counts": Row }>;
  readonly #unwritten = new Map<string, Tally>();

  constructor({ store, lifecycle }: Platform) {
    this.#db = store.db.withTables();
    lifecycle.onStop(() => this.#flush());
    lifecycle.every(FLUSH_MS, "write selection counts", () => this.#flush());
  }

  add(tenant: string, selected: readonly SelectedSkill[]): void {
    for (const { name, ref } of selected) {
      const number = Number(ref.slice(name.length + 1));
      this.#merge({ tenant, name, number, selections: 1, last_selected_at: new Date() });
    }
  }

  async list(tenant: string, name?: string): Promise<Output<Operations["listSelectionCounts"]>> {
    await this.#flush();
    let query = this.#db.selectFrom("selection.counts").selectAll().where("tenant", "=", tenant);
    if (name !== undefined) query = query.where("name", "=", name);
    const rows = await query.orderBy("name").orderBy("number").execute();
    const counts = rows.map((row) => ({
      name: row.name,
      number: row.number,
      selections: Number(row.selections),
      lastSelectedAt: row.last_selected_at.toISOString(),
    }));
    return { counts };
  }

  #merge(tally: Tally): void {
    const key = `${tally.tenant}/${tally.name}/${tally.number}`;
    const selections = tally.selections + (this.#unwritten.get(key)?.selections ?? 0);
    this.#unwritten.set(key, { ...tally, selections });
  }

  async #flush(): Promise<void> {
    // In order of key, so that replicas lock the rows they share in one order.
    const keys = [...this.#unwritten.keys()].sort();
    const tallies = keys.flatMap((key) => this.#unwritten.get(key) ?? []);
    this.#unwritten.clear();
    try {
      while (tallies.length > 0) {
        await this.#write(tallies.slice(0, ROWS_PER_STATEMENT));
        tallies.splice(0, ROWS_PER_STATEMENT);
      }
    } finally {
      for (const tally of tallies) this.#merge(tally);
    }
  }

  async #write(tallies: Tally[]): Promise<void> {
    await this.#db
      .insertInto("selection.counts")
      .values(tallies)
      .onConflict((conflict) =>
        conflict.columns(["tenant", "name", "number"]).doUpdateSet({
          selections: sql`counts.selections + excluded.selections`,
          last_selected_at: sql`greatest(counts.last_selected_at, excluded.last_selected_at)`,
        }),
      )
      .execute();
  }
}
