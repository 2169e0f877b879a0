import { defaultsAfter, defaultsStream, type SessionEvent } from "@skillplane/contracts";
import { type Handlers, type Platform, requireScope } from "@skillplane/service-kit";
import { skillOf } from "../lookup.ts";
import type { Tenants } from "../tenants.ts";
import type { ReportVectors } from "./report-vectors.ts";
import type { WaitingReports } from "./waiting-reports.ts";

export function missHandlers(
  platform: Platform,
  tenants: Tenants,
  reports: WaitingReports,
  vectors: ReportVectors,
): Handlers<"reportMiss" | "eraseMisses"> {
  return {
    reportMiss: async ({ session, name, message }, caller) => {
      const { name: skill } = skillOf(await tenants.fresh(caller.tenant), name);
      if (!(await keepsMessages(platform, caller.tenant))) return { id: null };
      const id = await reports.addMiss(caller, session, { skill, message, shouldSelect: true });
      void vectors.fill(caller.tenant);
      return { id };
    },

    eraseMisses: async ({ session }, caller) => {
      if (session === undefined) requireScope(caller, "admin", "Erasing every session's misses");
      return { reports: await reports.eraseMisses(caller.tenant, session) };
    },
  };
}

/** Finishes the erasure for any tenant that turned `keepMessages` off while this service was down. */
export async function eraseUnwantedMisses(
  platform: Platform,
  reports: WaitingReports,
): Promise<void> {
  for (const tenant of await reports.tenantsWithMisses()) {
    if (!(await keepsMessages(platform, tenant))) await reports.eraseMisses(tenant);
  }
}

async function keepsMessages({ events }: Platform, tenant: string): Promise<boolean> {
  return defaultsAfter(await events.read<SessionEvent>(defaultsStream(tenant))).keepMessages;
}
