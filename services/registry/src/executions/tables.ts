import type { Execution, ExecutionStatus } from "@skillplane/contracts";

/** Times are ISO 8601 text in UTC, which sorts as the times do. */
export type ExecutionTables = {
  "registry.executions": {
    tenant: string;
    id: string;
    started_at: string;
    skill: string;
    number: number;
    agent: string;
    trace_id: string;
    parent_id: string | null;
    session: string | null;
    status: ExecutionStatus;
    deadline: string;
    execution: Execution;
  };
  "registry.artifacts": { tenant: string; id: string; started_at: string; execution_id: string };
};

/** Each index ends in the columns that results are sorted by, so no page needs a sort. */
export const executionsMigration = `
  create table registry.executions (
    tenant text collate "C",
    id text collate "C",
    started_at text collate "C" not null,
    skill text collate "C" not null,
    number integer not null,
    agent text collate "C" not null,
    trace_id text collate "C" not null,
    parent_id text collate "C",
    session text collate "C",
    status text collate "C" not null,
    deadline text collate "C" not null,
    execution json not null,
    primary key (id, tenant)
  );
  create index on registry.executions (tenant, started_at, id);
  create index on registry.executions (skill, tenant, started_at, id);
  create index on registry.executions (skill, number, tenant, started_at, id);
  create index on registry.executions (agent, tenant, started_at, id);
  create index on registry.executions (trace_id, tenant, started_at, id);
  create index on registry.executions (parent_id, tenant, started_at, id) where parent_id is not null;
  create index on registry.executions (session, tenant, started_at, id) where session is not null;
  create index on registry.executions (status, tenant, started_at, id) where status <> 'succeeded';
  create index on registry.executions (deadline) where status = 'running';

  create table registry.artifacts (
    tenant text collate "C",
    id text collate "C",
    started_at text collate "C",
    execution_id text collate "C",
    primary key (id, tenant, started_at, execution_id)
  );

  create table registry.tallies (
    tenant text collate "C",
    skill text collate "C",
    day text collate "C",
    number integer,
    tally json not null,
    primary key (tenant, skill, day, number)
  );

  -- Not a read model: nothing can rebuild it. Its JSON is text, which PostgreSQL never parses.
  create table registry.payloads (
    tenant text collate "C",
    execution_id text collate "C",
    id uuid,
    stored_at timestamptz not null default now(),
    json text not null,
    primary key (execution_id, tenant, id)
  );
  create index on registry.payloads (stored_at);`;
