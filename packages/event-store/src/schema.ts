/** The tables of the `store` schema. A log keeps its own, in a schema of its own. */
export const storeMigrations = [
  `
  -- The digest leads both keys, so that no plan narrows by tenant alone.
  create table store.blobs (
    digest text collate "C",
    tenant text collate "C",
    touched_at timestamptz not null default now(),
    primary key (digest, tenant)
  );
  create table store.blob_chunks (
    digest text collate "C",
    tenant text collate "C",
    number integer,
    bytes bytea not null,
    primary key (digest, tenant, number)
  );

  -- Unlogged: a crash may empty it, which loses only requests that were in flight.
  create unlogged table store.parcel_parts (
    id uuid,
    tenant text collate "C",
    number integer,
    bytes bytea not null,
    expires_at timestamptz not null,
    primary key (id, tenant, number)
  );

  -- Compressing these takes longer than writing them.
  alter table store.blob_chunks alter bytes set storage external;
  alter table store.parcel_parts alter bytes set storage external;

  create table store.checkpoints (
    name text primary key,
    position text not null
  )`,
  `
  -- One row.
  create table store.identity (id uuid not null, logs text, restoring text);
  insert into store.identity (id) values (gen_random_uuid());

  -- Whatever in an event looks like a digest. A blob that is not here may be swept.
  create table store.named_digests (digest text collate "C" primary key);

  -- What each running process last said about itself.
  create unlogged table store.processes (
    id uuid primary key,
    report json not null,
    reported_at timestamptz not null
  )`,
  `
  -- Tells a blob that was purged from one that was lost. The same bytes may be stored again.
  create table store.purged_blobs (
    digest text collate "C",
    tenant text collate "C",
    primary key (digest, tenant)
  )`,
  `
  -- Selection writes these, and the registry shows them.
  create table store.selection_counts (
    tenant text not null,
    name text collate "C" not null,
    number integer not null,
    selections bigint not null,
    offers bigint not null,
    last_selected_at timestamptz,
    primary key (tenant, name, number)
  )`,
  `
  alter table store.selection_counts
    add column loads bigint not null default 0,
    add column misses bigint not null default 0`,
];
