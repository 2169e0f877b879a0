import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import {
  type EventLog,
  openStore,
  START,
  type Store,
  type StoredEvent,
} from "@skillplane/event-store";
import type { Cluster, Replica } from "./cluster.ts";

const READ_MODELS = [
  "registry.audit",
  "registry.executions",
  "registry.artifacts",
  "registry.tallies",
  "calibration.runs",
];

/** Reaches the database with no proxy, on connections that no earlier fault has touched. */
export async function withStore<T>(databaseUrl: string, use: (store: Store) => Promise<T>) {
  const store = await openStore({ databaseUrl }, { warn() {}, error() {} });
  return use(store).finally(store.close);
}

export type Contents = Awaited<ReturnType<typeof readContents>>;

/** Whatever a client has been promised. */
export function readContents(databaseUrl: string) {
  return withStore(databaseUrl, async ({ log, executionLog, pool }) => {
    const [events, executions] = await Promise.all([log, executionLog].map(readLog));
    const { rows } = await pool.query<{ id: string }>("select id from selection.records");
    return { events, executions, selectionIds: rows.map(({ id }) => id) };
  });
}

export async function readLog(log: EventLog) {
  const events: StoredEvent[] = [];
  for (let page = { position: START, atEnd: false, events: [] }; !page.atEnd; ) {
    page = await log.read({ after: page.position, limit: 5000 });
    events.push(...page.events);
  }
  return events;
}

/** The id of every event in a JetStream stream, in its order. */
export async function readStream({ nats }: Cluster, name: string) {
  const connection = await connect({ servers: nats.url });
  try {
    const manager = await jetstreamManager(connection);
    const { messages } = (await manager.streams.info(name)).state;
    const ids: string[] = [];
    if (messages === 0) return ids;
    const consumer = await manager.jetstream().consumers.get(name);
    for await (const message of await consumer.fetch({ max_messages: messages })) {
      ids.push(message.json<{ id: string }>().id);
    }
    return ids;
  } finally {
    await connection.close();
  }
}

/** Every row of every table that is made from a log, as JSON with sorted keys. */
export async function readModels({ pool }: Store) {
  const selects = READ_MODELS.map(
    (table) => `select '${table} ' || to_jsonb(t)::text as row from ${table} t`,
  );
  const { rows } = await pool.query<{ row: string }>(selects.join(" union all "));
  return new Set(rows.map(({ row }) => row));
}

/** The values of the series whose name and labels match. */
export async function readMetric({ address }: Cluster, { server }: Replica, series: RegExp) {
  const headers = { authorization: `Bearer ${address.ownerToken}` };
  const lines = (await (await fetch(`${server.url}/metrics`, { headers })).text()).split("\n");
  return lines.filter((line) => series.test(line)).map((line) => Number(line.split(" ").at(-1)));
}
