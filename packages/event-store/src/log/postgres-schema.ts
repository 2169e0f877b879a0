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
    begin
      -- Held until the commit, so positions become visible in order and no reader skips one.
      perform pg_advisory_xact_lock(hashtextextended('skillplane.append.${schema}', 0));

      return query
      with request as (
        select turn, stream, expected, events, expected = (
          select coalesce(max(version), 0) from ${schema}.events stored
          where stored.stream = given.stream
        ) as is_current
        from rows from (
          jsonb_to_recordset(appends) as (stream text, "expectedVersion" numeric, events jsonb)
        ) with ordinality as given (stream, expected, events, turn)
      ), winner as (
        select distinct on (stream) * from request
        where is_current and events <> '[]' order by stream, turn
      ), inserted as (
        insert into ${schema}.events
          (stream, version, id, type, schema_version, time, data, metadata)
        select stream, expected + number, event->>'id', event->>'type',
          (event->>'schemaVersion')::integer, event->>'time', event->>'data', event->>'metadata'
        from winner, jsonb_array_elements(events) with ordinality as listed (event, number)
        order by turn, number
        returning stream, position
      ), written as (
        select turn, array_agg(position order by position) as taken
        from inserted join winner using (stream) group by turn
      )
      select case when is_current and events = '[]' then '{}' else taken end
      from request left join written using (turn) order by turn;
    end $$`,
  ];
}
