import { randomUUID } from "node:crypto";
import type { SelectionScenario } from "@skillplane/contracts";
import { batches, type Database, sql } from "@skillplane/event-store";

/** Rows are written before their events, so the sweep spares those younger than this. */
const GRACE = sql`interval '1 hour'`;
/** Few, since the embedded database serves nobody else during a statement. */
const MESSAGES_PER_WRITE = 100;

/**
 * One tenant's words from accepted reports, in rows that can be erased: each scenario's message,
 * under the scenario's id, and whatever quotes such messages. A row goes when any of its
 * `scenarios` does.
 */
export class ReportTexts {
  readonly #db: Database;
  readonly #tenant: string;

  constructor(db: Database, tenant: string) {
    this.#db = db;
    this.#tenant = tenant;
  }

  static async tenants(db: Database): Promise<string[]> {
    const { rows } = await sql<{ tenant: string }>`
      select distinct tenant from calibration.report_texts`.execute(db);
    return rows.map(({ tenant }) => tenant);
  }

  /** The scenarios must have distinct ids. */
  async keepMessages(scenarios: readonly SelectionScenario[]): Promise<void> {
    for (const batch of batches(scenarios, { maxItems: MESSAGES_PER_WRITE })) {
      const ids = batch.map(({ id }) => id);
      const messages = batch.map(({ message }) => message);
      await sql`
        insert into calibration.report_texts (tenant, id, scenarios, text)
        select ${this.#tenant}, id, array[id], text
        from unnest(${ids}::text[], ${messages}::text[]) as given (id, text)
        on conflict (tenant, id) do update set text = excluded.text, stored_at = now()
      `.execute(this.#db);
    }
  }

  /** Gives the text's id. If a scenario was erased meanwhile, the text is not kept at all. */
  async keepQuote(scenarios: string[], text: string): Promise<string> {
    const id = randomUUID();
    await sql`
      with quoted as (
        select from calibration.report_texts
        where tenant = ${this.#tenant} and id = any(${scenarios}) for share
      )
      insert into calibration.report_texts (tenant, id, scenarios, text)
      select ${this.#tenant}, ${id}, ${scenarios}::text[], ${text}
      where (select count(*) from quoted) = ${scenarios.length}`.execute(this.#db);
    return id;
  }

  /** Leaves out what was erased. */
  async read(ids: readonly string[]): Promise<Map<string, string>> {
    if (ids.length === 0) return new Map();
    const { rows } = await sql<{ id: string; text: string }>`
      select id, text from calibration.report_texts
      where tenant = ${this.#tenant} and id = any(${ids})`.execute(this.#db);
    return new Map(rows.map(({ id, text }) => [id, text]));
  }

  async erase(scenario: string): Promise<void> {
    const own = sql`delete from calibration.report_texts where tenant = ${this.#tenant}`;
    // The first delete waits for any quote that is being stored, so that the second finds it.
    await sql`${own} and id = ${scenario}`.execute(this.#db);
    await sql`${own} and ${scenario} = any(scenarios)`.execute(this.#db);
  }

  /** Deletes the rows of all other scenarios, which only a crash can have left behind. */
  async keepOnly(scenarios: readonly string[]): Promise<void> {
    await sql`
      delete from calibration.report_texts
      where tenant = ${this.#tenant} and stored_at < now() - ${GRACE}
        and not scenarios <@ ${scenarios}::text[]`.execute(this.#db);
  }
}
