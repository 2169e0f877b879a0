import { namesOwnedBy } from "@skillplane/catalogue";
import { type MessageReport, Problem, type Scenario } from "@skillplane/contracts";
import { sql } from "@skillplane/event-store";
import { type Handlers, numericCursor, pageOf } from "@skillplane/service-kit";
import { skillOf } from "../lookup.ts";
import type { Tenants } from "../tenants.ts";
import type { ReportVectors } from "./report-vectors.ts";
import { type Review, skillToAcceptFor } from "./review.ts";
import type { WaitingReports } from "./waiting-reports.ts";

export function reportHandlers(
  tenants: Tenants,
  reports: WaitingReports,
  vectors: ReportVectors,
  review: Review,
): Handlers<"reportMessage" | "listReports" | "acceptReport" | "dismissReport"> {
  async function find(tenant: string, id: string): Promise<MessageReport> {
    const [report] = await reports.find(tenant, [id]);
    if (report) return report;
    throw new Problem("not_found", `There is no report "${id}". It may have expired.`);
  }

  return {
    reportMessage: async ({ name, message, shouldSelect }, caller) => {
      const skill = name ? skillOf(await tenants.fresh(caller.tenant), name).name : null;
      const report = await reports.add(caller, { skill, message, shouldSelect });
      void vectors.fill(caller.tenant);
      return report;
    },

    listReports: async ({ name, limit, cursor, ...owner }, { tenant }) => {
      let wanted = reports.of(tenant);
      if (name) wanted = wanted.where("skill", "=", name);
      if (owner.team ?? owner.source) {
        const { skills } = (await tenants.fresh(tenant)).catalogue;
        const names = namesOwnedBy(skills, owner);
        wanted = wanted.where(sql<boolean>`skill = any(${names})`);
      }
      const { total } = await wanted
        .select(sql<number>`count(*)::int`.as("total"))
        .executeTakeFirstOrThrow();

      let query = wanted.selectAll().orderBy("number", "desc");
      if (cursor) query = query.where("number", "<", String(numericCursor(cursor)));
      const rows = await query.limit(limit + 1).execute();
      const { items, nextCursor } = pageOf(rows, limit, ({ number }) => number);
      return { reports: items.map((row) => reports.describe(row)), total, nextCursor };
    },

    acceptReport: async ({ id, name, message, shouldSelect }, caller) => {
      const report = await find(caller.tenant, id);
      const edited = {
        ...report,
        message: message ?? report.message,
        shouldSelect: shouldSelect ?? report.shouldSelect,
      };
      const [scenario] = await review.accept(caller, [edited], skillToAcceptFor(report, name));
      return { scenario: scenario as Scenario };
    },

    dismissReport: async ({ id }, caller) => {
      await review.dismiss(caller, [await find(caller.tenant, id)]);
      return { id };
    },
  };
}
