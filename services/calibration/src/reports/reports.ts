import { limits, type MessageReport, Problem } from "@skillplane/contracts";
import { daysAgo, type Generated, NOW, type Selectable, sql } from "@skillplane/event-store";
import {
  type Caller,
  type Handlers,
  numericCursor,
  type Platform,
  pageOf,
} from "@skillplane/service-kit";
import { scenarioOf } from "@skillplane/skill-format";
import { ownedSkill, skillOf } from "../lookup.ts";
import type { Scenarios } from "../scenarios/scenarios.ts";
import { shortId } from "../streams.ts";
import type { Tenants } from "../tenants.ts";

const TABLE = "calibration.reports";
const SWEEP_MS = 10 * 60_000;
const DAY_MS = 86_400_000;
const ID_DIGITS = 12;

interface ReportRow {
  tenant: string;
  id: string;
  number: Generated<string>;
  skill: string;
  message: string;
  should_select: boolean;
  times: number;
  reported_by: string;
  reported_at: Date;
}

/** A report holds an end user's text, so it is a row that expires, and never an event. */
export async function startReports(
  { store, config, lifecycle }: Platform,
  tenants: Tenants,
  scenarios: Scenarios,
): Promise<Handlers<"reportMessage" | "listReports" | "acceptReport" | "dismissReport">> {
  const db = store.db.withTables<{ [TABLE]: ReportRow }>();
  const lifeMs = config.SKILLPLANE_REPORT_DAYS * DAY_MS;
  const cutoff = daysAgo(config.SKILLPLANE_REPORT_DAYS);
  async function sweep(): Promise<void> {
    await db.deleteFrom(TABLE).where("reported_at", "<", cutoff).execute();
    await scenarios.sweep();
  }
  await sweep();
  lifecycle.every(SWEEP_MS, "delete expired reports", sweep);

  const reports = db.selectFrom(TABLE);

  async function find(tenant: string, id: string): Promise<Selectable<ReportRow>> {
    const row = await waiting(tenant).where("id", "=", id).selectAll().executeTakeFirst();
    if (!row) throw new Problem("not_found", `There is no report "${id}". It may have expired.`);
    return row;
  }

  /** A report is for its skill's team to accept or dismiss. */
  async function findOwned(caller: Caller, id: string): Promise<Selectable<ReportRow>> {
    const report = await find(caller.tenant, id);
    ownedSkill(await tenants.fresh(caller.tenant), caller, report.skill);
    return report;
  }

  function waiting(tenant: string): typeof reports {
    return reports.where("tenant", "=", tenant).where("reported_at", ">=", cutoff);
  }

  async function checkRoom(tenant: string): Promise<void> {
    const past = waiting(tenant)
      .select("id")
      .offset(limits.reportsPerTenant - 1);
    if (!(await past.limit(1).executeTakeFirst())) return;
    const detail = `${limits.reportsPerTenant} reports already wait. Accept or dismiss some.`;
    throw new Problem("limit_exceeded", detail);
  }

  async function discard(tenant: string, id: string): Promise<void> {
    await db.deleteFrom(TABLE).where("tenant", "=", tenant).where("id", "=", id).execute();
  }

  return {
    reportMessage: async ({ name, message, shouldSelect }, { tenant, name: reporter }) => {
      const { name: skill } = skillOf(await tenants.fresh(tenant), name);
      await checkRoom(tenant);
      const id = shortId([skill, message, shouldSelect], ID_DIGITS);
      const latest = { reported_by: reporter, reported_at: NOW };
      const row = await db
        .insertInto(TABLE)
        .values({ tenant, id, skill, message, should_select: shouldSelect, times: 1, ...latest })
        .onConflict((conflict) =>
          conflict
            .columns(["tenant", "id"])
            .doUpdateSet({ ...latest, times: sql`reports.times + 1` }),
        )
        .returningAll()
        .executeTakeFirstOrThrow();
      return describe(row, lifeMs);
    },

    listReports: async ({ name, limit, cursor }, { tenant }) => {
      let query = waiting(tenant).selectAll().orderBy("number", "desc");
      if (name) query = query.where("skill", "=", name);
      if (cursor) query = query.where("number", "<", String(numericCursor(cursor)));
      const rows = await query.limit(limit + 1).execute();
      const { items, nextCursor } = pageOf(rows, limit, ({ number }) => number);
      return { reports: items.map((row) => describe(row, lifeMs)), nextCursor };
    },

    acceptReport: async ({ id, name, message, shouldSelect }, caller) => {
      const report = await findOwned(caller, id);
      const accepted = scenarioOf(name ?? report.skill, {
        kind: "selection",
        message: message ?? report.message,
        shouldSelect: shouldSelect ?? report.should_select,
        modelLabelled: false,
      });
      const scenario = { ...accepted, fromReport: true } as const;
      await scenarios.add(caller, [scenario]);
      await discard(caller.tenant, id);
      return { scenario };
    },

    dismissReport: async ({ id }, caller) => {
      await findOwned(caller, id);
      await discard(caller.tenant, id);
      return { id };
    },
  };
}

function describe(row: Selectable<ReportRow>, lifeMs: number): MessageReport {
  const { id, skill, message, times } = row;
  return {
    id,
    skill,
    message,
    shouldSelect: row.should_select,
    times,
    reportedBy: row.reported_by,
    reportedAt: row.reported_at.toISOString(),
    expiresAt: new Date(row.reported_at.getTime() + lifeMs).toISOString(),
  };
}
