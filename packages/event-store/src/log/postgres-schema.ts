/** Each log has a schema of its own, and so its own positions and its own lock. */
export function logMigrations(schema: string): string[] {
  return [
    `
    create table ${schema}.events (
      position bigint generated always as identity primary key,
      stream text collate "C" not null,
      category text collate "C" not null generated always as (split_part(stream, '/', 1)) stored,
      version integer not null,
      id text not null,
      type text not null,
      schema_version integer not null,
      time text not null,
      -- JSON, kept as text because jsonb reorders keys.
      data text not null,
      metadata text not null,
      unique (stream, version)
    );
    create index on ${schema}.events (category, position);

    -- Gives a row per append: its events' positions, or null if the stream is at another version.
    -- It is one statement, so a client that stalls cannot do so while it holds the lock.
    create function ${schema}.append(appends jsonb) returns table (positions bigint[])
    language plpgsql
    -- A plan made while the table was small would otherwise go on scanning it.
    set enable_seqscan = off
    as $$
    declare
      request record;
      actual integer;
    begin
      -- Held until the commit, so positions become visible in order and no reader skips one.
      perform pg_advisory_xact_lock(hashtextextended('skillplane.append.${schema}', 0));

      for request in
        select * from jsonb_to_recordset(appends)
          as (stream text, "expectedVersion" numeric, events jsonb)
      loop
        select coalesce(max(version), 0) into actual
        from ${schema}.events where stream = request.stream;

        positions := null;
        if actual = request."expectedVersion" then
          with inserted as (
            insert into ${schema}.events
              (stream, version, id, type, schema_version, time, data, metadata)
            select request.stream, actual + number, event->>'id', event->>'type',
              (event->>'schemaVersion')::integer, event->>'time', event->>'data', event->>'metadata'
            from jsonb_array_elements(request.events) with ordinality as listed (event, number)
            order by number
            returning position
          )
          select array(select position from inserted order by position) into positions;
        end if;
        return next;
      end loop;
    end $$`,
  ];
}
