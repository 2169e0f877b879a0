import type { SelectionRecord } from "@skillplane/contracts";
import type { ColumnType, Database, Generated } from "@skillplane/event-store";
import type { Config } from "@skillplane/service-kit";
import type { PromptedSkill, Settings } from "./session.ts";

type Json<Value> = ColumnType<Value, string, string>;

export type SessionTables = {
  "selection.sessions": {
    tenant: string;
    id: string;
    settings: Json<Settings>;
    turn: Json<PromptedSkill[]>;
    recent_turns: Json<string[]>;
    updated_at: Date;
  };
  "selection.records": {
    id: string;
    number: Generated<string>;
    tenant: string;
    session: string;
    time: Date;
    record: Json<SelectionRecord>;
  };
};

export type SessionDatabase = Database<SessionTables>;

/** Sessions and records from before this moment have expired. */
export function expiryCutoff(config: Config): Date {
  return new Date(Date.now() - config.SKILLPLANE_SESSION_DAYS * 86_400_000);
}

export async function deleteExpired(db: SessionDatabase, cutoff: Date): Promise<void> {
  await db.deleteFrom("selection.records").where("time", "<", cutoff).execute();
  await db.deleteFrom("selection.sessions").where("updated_at", "<", cutoff).execute();
}
