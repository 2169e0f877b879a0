import type { AuditEntry } from "@skillplane/contracts";
import { START, type StoredEvent, type Transaction } from "@skillplane/event-store";
import { CATCH_UP_MS, type Handlers, type Platform, pageOf, within } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import { auditEntry } from "./entry.ts";

type AuditTables = {
  "registry.audit": {
    tenant: string;
    position: string;
    type: string;
    skill: string | null;
    /** An `AuditEntry` as JSON. */
    entry: string;
  };
};

interface AuditQuery {
  skill?: string;
  type?: string;
  limit: number;
  cursor?: string;
}

/** The log cannot be read by tenant, so every event is copied to a table that can. */
export function startAudit(
  { store, events }: Platform,
  skills: Skills,
): Handlers<"auditSkill" | "auditTenant" | "getLastChange"> {
  const db = store.db.withTables<AuditTables>();
  const projection = events.project<StoredEvent, AuditTables>(db, {
    name: "registry.audit",
    tables: ["registry.audit"],
    apply: record,
  });

  async function read(
    tenant: string,
    { skill, type, limit, cursor }: AuditQuery,
  ): Promise<{ entries: AuditEntry[]; nextCursor: string | undefined }> {
    await within(CATCH_UP_MS, projection.catchUp());
    let query = db
      .selectFrom("registry.audit")
      .select(["position", "entry"])
      .where("tenant", "=", tenant);
    if (skill) query = query.where("skill", "=", skill);
    if (type) query = query.where("type", "=", type);
    if (cursor) query = query.where("position", "<", cursor);
    const rows = await query
      .orderBy("position", "desc")
      .limit(limit + 1)
      .execute();

    const { items, nextCursor } = pageOf(rows, limit, ({ position }) => position);
    // The rows that 0.1.0 wrote have no `tokenId`.
    const entries = items.map(({ entry }) => ({ tokenId: null, ...JSON.parse(entry) }));
    return { entries, nextCursor };
  }

  return {
    auditSkill: async ({ name, ...query }, { tenant }) => {
      const skill = await skills.named(tenant, name);
      return read(tenant, { ...query, skill: skill.name });
    },
    auditTenant: (query, { tenant }) => read(tenant, query),

    getLastChange: async (_input, { tenant }) => {
      await within(CATCH_UP_MS, projection.catchUp());
      const newest = await db
        .selectFrom("registry.audit")
        .select("position")
        .where("tenant", "=", tenant)
        .orderBy("position", "desc")
        .limit(1)
        .executeTakeFirst();
      return newest ?? { position: START };
    },
  };
}

async function record(tx: Transaction<AuditTables>, page: StoredEvent[]): Promise<void> {
  const rows = page.map((event) => {
    const { type, position, metadata } = event;
    const entry = auditEntry(event);
    const { skill } = entry;
    return { tenant: metadata.tenant, position, type, skill, entry: JSON.stringify(entry) };
  });
  await tx.insertInto("registry.audit").values(rows).execute();
}
