import { limits, type MessageReport, Problem } from "@skillplane/contracts";
import {
  batches,
  daysAgo,
  NOW,
  type RawBuilder,
  type SelectQueryBuilder,
  sql,
} from "@skillplane/event-store";
import type { Caller, Platform } from "@skillplane/service-kit";
import { shortId } from "../streams.ts";
import { REPORTS, type ReportDatabase, type ReportRow, type ReportTables } from "./tables.ts";

const DAY_MS = 86_400_000;
const ID_DIGITS = 12;
const SESSION_DIGITS = 16;
/** Likely misses are reported automatically, so they must not crowd out the deliberate reports. */
const ROOM_FOR_MISSES = 0.9 * limits.reportsPerTenant;
/** Further sessions with the same miss are not counted, which bounds the row. */
const SESSIONS_PER_REPORT = 1000;
/** Few, since the embedded database serves nobody else during a statement. */
export const ROWS_PER_READ = 250;

export type NewReport = Pick<MessageReport, "skill" | "message" | "shouldSelect">;
type ReportQuery = SelectQueryBuilder<ReportTables, typeof REPORTS, object>;

/** A report holds an end user's text, so it is a row that expires, and never an event. */
export class WaitingReports {
  readonly #db: ReportDatabase;
  readonly #lifeMs: number;
  readonly #cutoff: RawBuilder<Date>;

  constructor({ store, config }: Platform) {
    this.#db = store.db.withTables();
    this.#lifeMs = config.SKILLPLANE_REPORT_DAYS * DAY_MS;
    this.#cutoff = daysAgo(config.SKILLPLANE_REPORT_DAYS);
  }

  /** A tenant's reports that have not expired. */
  of(tenant: string): ReportQuery {
    return this.#db
      .selectFrom(REPORTS)
      .where("tenant", "=", tenant)
      .where("reported_at", ">=", this.#cutoff);
  }

  /** Leaves out those that no longer wait. */
  async find(tenant: string, ids: readonly string[]): Promise<MessageReport[]> {
    const reports: MessageReport[] = [];
    for (const batch of batches(ids, { maxItems: ROWS_PER_READ })) {
      const rows = await this.of(tenant).where("id", "in", batch).selectAll().execute();
      reports.push(...rows.map((row) => this.describe(row)));
    }
    return reports;
  }

  async add(caller: Caller, report: NewReport): Promise<MessageReport> {
    if (await this.#hasAtLeast(caller.tenant, limits.reportsPerTenant)) {
      const detail = `${limits.reportsPerTenant} reports already wait. Accept or dismiss some.`;
      throw new Problem("limit_exceeded", detail);
    }
    const repeat = {
      reported_by: caller.name,
      reported_at: NOW,
      times: sql<number>`reports.times + 1`,
    };
    const row = await this.#db
      .insertInto(REPORTS)
      .values({ ...newRow(caller, report), reported_at: NOW })
      .onConflict((conflict) => conflict.columns(["tenant", "id"]).doUpdateSet(repeat))
      .returningAll()
      .executeTakeFirstOrThrow();
    return this.describe(row);
  }

  /** Counts a miss once for each session. Gives the report's id, or null if there is no room. */
  async addMiss(caller: Caller, session: string, report: NewReport): Promise<string | null> {
    const row = newRow(caller, report);
    const isRepeat = (await this.find(caller.tenant, [row.id])).length > 0;
    if (!isRepeat && (await this.#hasAtLeast(caller.tenant, ROOM_FOR_MISSES))) return null;
    await this.#db
      .insertInto(REPORTS)
      .values({ ...row, reported_at: NOW, sessions: [digestOf(session)] })
      .onConflict((conflict) =>
        conflict
          .columns(["tenant", "id"])
          .doUpdateSet({
            reported_at: NOW,
            times: sql`reports.times + 1`,
            sessions: sql`reports.sessions || excluded.sessions`,
          })
          .where(sql<boolean>`not reports.sessions @> excluded.sessions`)
          .where(sql<boolean>`cardinality(reports.sessions) < ${SESSIONS_PER_REPORT}`),
      )
      .execute();
    return row.id;
  }

  /**
   * Takes back the likely misses of one session, or of all. A report stays only if it also came
   * from elsewhere. Says how many were deleted.
   */
  async eraseMisses(tenant: string, session?: string): Promise<number> {
    const left =
      session === undefined
        ? sql<string[]>`'{}'::text[]`
        : sql<string[]>`array_remove(sessions, ${digestOf(session)})`;
    return this.#db.transaction().execute(async (tx) => {
      await tx
        .updateTable(REPORTS)
        .set({ sessions: left, times: sql`times - cardinality(sessions) + cardinality(${left})` })
        .where("tenant", "=", tenant)
        .where("sessions", "<>", left)
        .execute();
      const emptied = tx.deleteFrom(REPORTS).where("tenant", "=", tenant).where("times", "=", 0);
      return Number((await emptied.executeTakeFirstOrThrow()).numDeletedRows);
    });
  }

  async tenantsWithMisses(): Promise<string[]> {
    const missed = this.#db.selectFrom(REPORTS).where(sql<boolean>`cardinality(sessions) > 0`);
    return (await missed.select("tenant").distinct().execute()).map(({ tenant }) => tenant);
  }

  async discard(tenant: string, ids: readonly string[]): Promise<void> {
    await this.#db
      .deleteFrom(REPORTS)
      .where("tenant", "=", tenant)
      .where(sql<boolean>`id = any(${ids})`)
      .execute();
  }

  async deleteExpired(): Promise<void> {
    await this.#db.deleteFrom(REPORTS).where("reported_at", "<", this.#cutoff).execute();
  }

  describe(row: ReportRow): MessageReport {
    const { id, skill, message, times } = row;
    return {
      id,
      skill,
      message,
      shouldSelect: row.should_select,
      times,
      misses: row.sessions.length,
      reportedBy: row.reported_by,
      reportedAt: row.reported_at.toISOString(),
      expiresAt: new Date(row.reported_at.getTime() + this.#lifeMs).toISOString(),
    };
  }

  async #hasAtLeast(tenant: string, count: number): Promise<boolean> {
    const past = this.of(tenant)
      .select("id")
      .offset(count - 1);
    return (await past.limit(1).executeTakeFirst()) !== undefined;
  }
}

function newRow(
  { tenant, name }: Caller,
  { skill, message, shouldSelect }: NewReport,
): Pick<
  ReportRow,
  "tenant" | "id" | "skill" | "message" | "should_select" | "times" | "reported_by"
> {
  const id = shortId([skill, message, shouldSelect], ID_DIGITS);
  return { tenant, id, skill, message, should_select: shouldSelect, times: 1, reported_by: name };
}

function digestOf(session: string): string {
  return shortId(session, SESSION_DIGITS);
}
