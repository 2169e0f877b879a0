/** Append only: a released script never changes. */
export const migrations = [
  `create table selection.sessions (
     tenant text not null,
     id text collate "C" not null,
     settings json not null,
     turn json not null,
     updated_at timestamptz not null,
     primary key (tenant, id)
   );

   create table selection.records (
     id uuid primary key,
     number bigint generated always as identity,
     tenant text not null,
     session text not null,
     time timestamptz not null,
     record json not null
   );
   create index on selection.records (tenant, session, number);
   create index on selection.records (time);

   create table selection.counts (
     tenant text not null,
     name text collate "C" not null,
     number integer not null,
     selections bigint not null,
     last_selected_at timestamptz not null,
     primary key (tenant, name, number)
   );`,

  `alter table selection.sessions add column recent_turns json not null default '[]';

   alter table selection.counts
     add column offers bigint not null default 0,
     alter column last_selected_at drop not null;`,

  // The index matches text, since PostgreSQL's JSON operators refuse a document with a NUL in it.
  `alter table selection.sessions alter column updated_at set default now();
   alter table selection.records alter column time set default now();

   create index on selection.records (tenant, number) where record::text like '%"message":%';`,

  `insert into store.selection_counts (tenant, name, number, selections, offers, last_selected_at)
   select tenant, name, number, selections, offers, last_selected_at from selection.counts;
   drop table selection.counts;`,

  // Columns of their own: rewriting `record` to note a miss could restore a message that was just erased.
  `alter table selection.records
     add column outcome text not null default 'selected',
     add column misses json not null default '[]';

   update selection.records
   set outcome = case when record::text like '%"shortlist":[{%' then 'shortlist' else 'nothing' end
   where record::text !~ '"via":"(explicit|scored|carried)"';

   create index on selection.records (tenant, number, outcome);`,
];
