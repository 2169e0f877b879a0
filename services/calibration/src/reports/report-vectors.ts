import { fromBytes, MODEL_ID, toBytes, type Vector } from "@skillplane/encoder";
import { sql } from "@skillplane/event-store";
import { GROUPED_CHARACTERS } from "@skillplane/selector";
import type { Platform } from "@skillplane/service-kit";
import { REPORTS, type ReportDatabase, type ReportRow } from "./tables.ts";
import type { WaitingReports } from "./waiting-reports.ts";

const ENCODED_PER_READ = 20;

/** As much of a message as grouping reads. */
export const MESSAGE_START = sql<string>`left(message, ${sql.lit(GROUPED_CHARACTERS)})`;

/** Encodes reports as they come, since a full inbox would take minutes when it is listed. */
export class ReportVectors {
  readonly #platform: Platform;
  readonly #reports: WaitingReports;
  readonly #db: ReportDatabase;
  /** By tenant, the run that is under way. */
  readonly #running = new Map<string, Promise<void>>();
  /** The tenants that may have reports which their run has not seen. */
  readonly #stale = new Set<string>();

  constructor(platform: Platform, reports: WaitingReports) {
    this.#platform = platform;
    this.#reports = reports;
    this.#db = platform.store.db.withTables();
  }

  /** Resolves when the tenant's reports have their vectors, or cannot get them. It never rejects. */
  fill(tenant: string): Promise<void> {
    const { state } = this.#platform.encoder.status;
    if (state === "off" || state === "unavailable") return Promise.resolve();
    this.#stale.add(tenant);
    const run = this.#running.get(tenant) ?? this.#run(tenant);
    this.#running.set(tenant, run);
    return run;
  }

  async #run(tenant: string): Promise<void> {
    try {
      while (this.#stale.delete(tenant)) {
        if ((await this.#encodeSome(tenant)) > 0) this.#stale.add(tenant);
      }
    } catch (err) {
      this.#platform.logger.warn({ err }, "could not encode reports");
    } finally {
      this.#running.delete(tenant);
    }
  }

  async #encodeSome(tenant: string): Promise<number> {
    const rows = await this.#reports
      .of(tenant)
      .select(["id", MESSAGE_START.as("start")])
      .where("vector_model", "is distinct from", MODEL_ID)
      .orderBy("number", "desc")
      .limit(ENCODED_PER_READ)
      .execute();
    for (const { id, start } of rows) {
      const vector = await this.#platform.encoder.encode(tenant, start);
      await this.#db
        .updateTable(REPORTS)
        .set({ vector: toBytes(vector), vector_model: MODEL_ID })
        .where("tenant", "=", tenant)
        .where("id", "=", id)
        .execute();
    }
    return rows.length;
  }
}

export function vectorIn(row: Pick<ReportRow, "vector" | "vector_model">): Vector | undefined {
  return row.vector && row.vector_model === MODEL_ID ? fromBytes(row.vector) : undefined;
}
