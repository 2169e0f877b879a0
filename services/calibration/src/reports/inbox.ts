import { setTimeout } from "node:timers/promises";
import { type MessageReport, Problem } from "@skillplane/contracts";
import { sql } from "@skillplane/event-store";
import type { Handlers, Platform } from "@skillplane/service-kit";
import { isEncoderOn } from "../encoding.ts";
import type { WorkerThread } from "../worker/worker-thread.ts";
import type { ReportToGroup } from "./grouping.ts";
import type { ListedGroup, ListedGroups } from "./listed-groups.ts";
import { MESSAGE_START, type ReportVectors, vectorIn } from "./report-vectors.ts";
import { idsOf, type Review, skillToAcceptFor } from "./review.ts";
import { ROWS_PER_READ, type WaitingReports } from "./waiting-reports.ts";

/** How long a listing waits for the vectors of the newest reports. */
const ENCODING_WAIT_MS = 5000;

interface InboxParts {
  reports: WaitingReports;
  vectors: ReportVectors;
  groups: ListedGroups;
  review: Review;
  thread: WorkerThread;
}

export function inboxHandlers(
  platform: Platform,
  { reports, vectors, groups, review, thread }: InboxParts,
): Handlers<"listReportGroups" | "acceptReportGroup" | "dismissReportGroup"> {
  async function readAll(tenant: string, name: string | undefined): Promise<ReportToGroup[]> {
    const wanted = name ? reports.of(tenant).where("skill", "=", name) : reports.of(tenant);
    const query = wanted
      .select(["number", "id", "skill", "times", "should_select as shouldSelect"])
      .select([MESSAGE_START.as("message"), sql<number>`cardinality(sessions)`.as("misses")])
      .select(["vector", "vector_model"])
      .orderBy("number")
      .limit(ROWS_PER_READ);
    const usesVectors = isEncoderOn(platform);
    const all: ReportToGroup[] = [];
    for (let after: string | undefined = "0"; after !== undefined; ) {
      const rows: Awaited<ReturnType<typeof query.execute>> = await query
        .where("number", ">", after)
        .execute();
      for (const { number, vector, vector_model, ...report } of rows) {
        all.push({
          ...report,
          vector: usesVectors ? vectorIn({ vector, vector_model }) : undefined,
        });
      }
      after = rows[ROWS_PER_READ - 1]?.number;
    }
    return all;
  }

  async function stillWaiting(
    tenant: string,
    group: ListedGroup,
    except: string[],
  ): Promise<MessageReport[]> {
    const chosen = new Set(group.reports);
    for (const id of new Set(except)) {
      // A mistyped id would otherwise let through the report that it was meant to hold back.
      if (!chosen.delete(id)) {
        throw new Problem("invalid_input", `except: the group has no report "${id}".`);
      }
    }
    return reports.find(tenant, [...chosen]);
  }

  return {
    listReportGroups: async ({ name, limit, cursor, ...owner }, { tenant }) => {
      await Promise.race([
        vectors.fill(tenant),
        setTimeout(ENCODING_WAIT_MS, undefined, { ref: false }),
      ]);
      const waiting = await readAll(tenant, name);
      if (waiting.length === 0) return { groups: [], total: 0, warnings: [] };

      const canEncode = platform.encoder.status.state === "ready";
      const input = { reports: waiting, owner, canEncode, limit, cursor };
      const page = await thread.run(tenant, "groupReports", input);
      const unencoded = isEncoderOn(platform) ? waiting.filter(({ vector }) => !vector).length : 0;
      const warning = `${unencoded} of ${waiting.length} reports are not encoded yet, so they are grouped by words.`;
      return {
        ...page,
        groups: await groups.remember(tenant, page.groups),
        warnings: unencoded > 0 ? [warning] : [],
      };
    },

    acceptReportGroup: async ({ id, except, name }, caller) => {
      const group = await groups.find(caller.tenant, id);
      const skill = skillToAcceptFor(group, name);
      const waiting = await stillWaiting(caller.tenant, group, except);
      refuseReassigningUnwanted(waiting, skill);
      const scenarios = await review.accept(caller, waiting, skill);
      return { id, skill, reports: idsOf(waiting), scenarios: idsOf(scenarios) };
    },

    dismissReportGroup: async ({ id, except }, caller) => {
      const group = await groups.find(caller.tenant, id);
      const waiting = await stillWaiting(caller.tenant, group, except);
      await review.dismiss(caller, waiting);
      return { id, reports: idsOf(waiting) };
    },
  };
}

/** Moving "should not select" reports to `skill` would label them the opposite of what the user means. */
function refuseReassigningUnwanted(reports: readonly MessageReport[], skill: string): void {
  const unwanted = reports.find((report) => !report.shouldSelect && report.skill !== skill);
  if (!unwanted) return;
  const detail = `The group says that its messages should not select "${unwanted.skill}", so it cannot be reassigned. Accept it as it is, or dismiss it.`;
  throw new Problem("invalid_input", detail);
}
