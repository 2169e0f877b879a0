import { executionsMigration } from "./executions/tables.ts";

/** Append only: a released script never changes. */
export const migrations = [
  `create table registry.audit (
     tenant text not null,
     position text collate "C" not null,
     type text not null,
     skill text,
     entry text not null,
     primary key (tenant, position)
   );
   create index on registry.audit (tenant, skill, position);
   create index on registry.audit (tenant, type, position);`,
  executionsMigration,
];
