import type { Database, Generated, Selectable } from "@skillplane/event-store";

export const REPORTS = "calibration.reports";
export const GROUPS = "calibration.report_groups";

export type ReportTables = {
  [REPORTS]: {
    tenant: string;
    id: string;
    number: Generated<string>;
    skill: string | null;
    message: string;
    should_select: boolean;
    times: number;
    /** A digest of each session in which it was a likely miss. Each is one of `times`. */
    sessions: Generated<string[]>;
    reported_by: string;
    reported_at: Date;
    /** In the row, so that it expires and is erased with the message. No backup holds it. */
    vector: Uint8Array | null;
    vector_model: string | null;
  };
  /** Holds no text, and no backup holds it. */
  [GROUPS]: {
    tenant: string;
    id: string;
    skill: string | null;
    reports: string[];
    size: number;
    listed_at: Generated<Date>;
  };
};

export type ReportRow = Selectable<ReportTables[typeof REPORTS]>;
export type ReportDatabase = Database<ReportTables>;
