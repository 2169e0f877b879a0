import { limits, Problem, REPORT_GROUP_PREFIX, type ReportGroup } from "@skillplane/contracts";
import { daysAgo, sql } from "@skillplane/event-store";
import type { Platform } from "@skillplane/service-kit";
import { shortId } from "../streams.ts";
import { idsOf } from "./review.ts";
import { GROUPS, type ReportDatabase } from "./tables.ts";

const ID_DIGITS = 10;
const KEPT_DAYS = 7;
/** Ten listings of a full inbox, with no group in common. Past this, the oldest are forgotten. */
const KEPT_REPORT_IDS = 10 * limits.reportsPerTenant;

export interface ListedGroup {
  id: string;
  skill: string | null;
  reports: string[];
}

/**
 * Remembers what each listed group held. Groups shift as reports come and go, and a decision must
 * reach only the reports that the person was shown.
 */
export class ListedGroups {
  readonly #db: ReportDatabase;

  constructor({ store }: Platform) {
    this.#db = store.db.withTables();
  }

  /** Gives each group its id, which stays the same for as long as its reports and skill do. */
  async remember(tenant: string, found: Omit<ReportGroup, "id">[]): Promise<ReportGroup[]> {
    const groups = found.map((group) => {
      const digest = shortId([group.skill, idsOf(group.reports).sort()], ID_DIGITS);
      return { id: REPORT_GROUP_PREFIX + digest, ...group };
    });
    if (groups.length === 0) return [];

    // In order of key, so that two listings lock the rows they share in one order.
    const rows = groups
      .map(({ id, skill, reports }) => ({
        tenant,
        id,
        skill,
        reports: idsOf(reports),
        size: reports.length,
      }))
      .sort((a, b) => a.id.localeCompare(b.id));
    await this.#db
      .insertInto(GROUPS)
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(["tenant", "id"]).doUpdateSet({ listed_at: sql`excluded.listed_at` }),
      )
      .execute();
    await this.#forgetOldest(tenant);
    return groups;
  }

  async find(tenant: string, id: string): Promise<ListedGroup> {
    const group = await this.#db
      .selectFrom(GROUPS)
      .select(["id", "skill", "reports"])
      .where("tenant", "=", tenant)
      .where("id", "=", id)
      .executeTakeFirst();
    if (group) return group;
    throw new Problem("not_found", `There is no group "${id}". List the groups again.`);
  }

  async deleteExpired(): Promise<void> {
    await this.#db.deleteFrom(GROUPS).where("listed_at", "<", daysAgo(KEPT_DAYS)).execute();
  }

  async #forgetOldest(tenant: string): Promise<void> {
    await sql`
      delete from calibration.report_groups where tenant = ${tenant} and id in (
        select id from (
          select id, sum(size) over (order by listed_at desc, id) as kept
          from calibration.report_groups where tenant = ${tenant}
        ) as newest_first
        where kept > ${KEPT_REPORT_IDS}
      )`.execute(this.#db);
  }
}
