/** Append only: a released script never changes. */
export const migrations = [
  `create table calibration.runs (
     tenant text not null,
     id text not null,
     position text collate "C" not null,
     skill text not null,
     kind text not null,
     head json not null,
     results text not null,
     primary key (tenant, id)
   );
   create index on calibration.runs (tenant, position);
   create index on calibration.runs (tenant, skill, position);

   create table calibration.reports (
     tenant text not null,
     id text not null,
     number bigint generated always as identity,
     skill text not null,
     message text not null,
     should_select boolean not null,
     times integer not null,
     reported_by text not null,
     reported_at timestamptz not null,
     primary key (tenant, id)
   );
   create index on calibration.reports (tenant, number);
   create index on calibration.reports (reported_at);`,

  `create table calibration.report_texts (
     tenant text not null,
     id text not null,
     scenarios text[] not null,
     text text not null,
     stored_at timestamptz not null default now(),
     primary key (tenant, id)
   );`,

  `alter table calibration.reports
     alter column skill drop not null,
     add column sessions text[] not null default '{}',
     add column vector bytea,
     add column vector_model text;

   create table calibration.report_groups (
     tenant text not null,
     id text not null,
     skill text,
     reports text[] not null,
     size integer not null,
     listed_at timestamptz not null default now(),
     primary key (tenant, id)
   );`,
];
