import type { LikelyMiss, SelectionRecord, TurnOutcome } from "@skillplane/contracts";
import {
  type ColumnType,
  type Database,
  daysAgo,
  type Generated,
  type RawBuilder,
} from "@skillplane/event-store";
import type { Config } from "@skillplane/service-kit";
import type { PromptedSkill, SessionSettings } from "./session.ts";

type Json<Value> = ColumnType<Value, string, string>;

export type SessionTables = {
  "selection.sessions": {
    tenant: string;
    id: string;
    settings: Json<SessionSettings>;
    turn: Json<PromptedSkill[]>;
    recent_turns: Json<string[]>;
    updated_at: Generated<Date>;
  };
  "selection.records": {
    id: string;
    number: Generated<string>;
    tenant: string;
    session: string;
    time: Generated<Date>;
    record: Json<SelectionRecord>;
    outcome: TurnOutcome;
    misses: ColumnType<LikelyMiss[], string | undefined, string>;
  };
};

export type SessionDatabase = Database<SessionTables>;

/** Sessions and records from before this moment have expired. */
export function expiryCutoff(config: Config): RawBuilder<Date> {
  return daysAgo(config.SKILLPLANE_SESSION_DAYS);
}

export async function deleteExpired(db: SessionDatabase, cutoff: RawBuilder<Date>): Promise<void> {
  await db.deleteFrom("selection.records").where("time", "<", cutoff).execute();
  await db.deleteFrom("selection.sessions").where("updated_at", "<", cutoff).execute();
}
