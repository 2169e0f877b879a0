import { allPages, type Client, createClient } from "@skillplane/client";
import { isOutstanding } from "@skillplane/contracts";
import type { Store, StoredEvent } from "@skillplane/event-store";
import { expect, vi } from "vitest";
import { LONG_POLL } from "../support/calibration.ts";
import { asks } from "../support/skills.ts";
import type { Cluster, Replica } from "./cluster.ts";
import type { Load, Write } from "./load.ts";
import type { Losses } from "./losses.ts";
import { readLog, readMetric, readModels, readStream } from "./record.ts";
import { effectOf } from "./workloads.ts";

const JOB_ENDINGS = ["CalibrationProposed", "CalibrationCompleted", "CalibrationFailed"];

export interface Aftermath {
  cluster: Cluster;
  /** The database, reached with no proxy. */
  store: Store;
  client: Client;
  /** Of this fault, and stopped. */
  load: Load;
  /** Those of the cluster's whole life, since a fault may lose an old one. */
  writes: Write[];
  losses: Losses;
}

const eventually = <T>(check: () => Promise<T>) => vi.waitFor(check, LONG_POLL);

export async function checkInvariants(aftermath: Aftermath) {
  const { cluster, store, client, load, writes, losses } = aftermath;
  // An execution whose start was lost cannot be finished.
  const wrongs = load.wrongs.filter(({ missed }) => !(missed && losses.has(missed)));
  expect(wrongs, "failures that the fault does not excuse").toEqual([]);
  await Promise.all(cluster.replicas.map((replica) => hasRecovered(cluster, replica)));
  await repeatsGetTheFirstAnswer(load.writes.filter((write) => !losses.has(write)));
  await eventually(async () => {
    expect((await client.listJobs()).jobs.filter(isOutstanding), "unfinished jobs").toEqual([]);
  });

  const [events, executions] = await Promise.all([store.log, store.executionLog].map(readLog));
  eachWriteIsThereOnce(writes, [...events, ...executions], losses);
  eachJobEndedOnce(events);
  versionsHaveNoGapOrDouble(events);
  await Promise.all([
    sessionsKeptTheirSelections(client, load, losses),
    streamHolds(cluster, "SKILLPLANE_EVENTS", events, losses),
    streamHolds(cluster, "SKILLPLANE_EXECUTIONS", executions, losses),
    replicasSelectAlike(aftermath, events.at(-1).position),
    rebuiltModelsEqualLiveOnes(aftermath),
  ]);
}

async function hasRecovered(cluster: Cluster, replica: Replica) {
  const { child, output, url } = replica.server;
  expect(child.exitCode ?? child.signalCode, `${replica.name}: ${output.stderr}`).toBeNull();
  await eventually(async () => {
    expect((await fetch(`${url}/readyz`)).status, `${replica.name} is ready`).toBe(200);
    const lags = await readMetric(cluster, replica, /^skillplane_projection_lag_seconds\{/);
    expect(lags).not.toEqual([]);
    expect(Math.max(...lags), `the lag of ${replica.name}`).toBeLessThan(2);
  });
}

/** The first write of each workload is from before the fault, or from its midst. */
async function repeatsGetTheFirstAnswer(writes: Write[]) {
  const firsts = new Map(writes.toReversed().map((write) => [write.workload, write]));
  for (const { key, made, sendAgain } of firsts.values()) {
    expect(await sendAgain(), `the repeat of ${key}`).toBe(made);
  }
}

/** Every write was retried until it was acknowledged, so the logs hold no other. */
function eachWriteIsThereOnce(writes: Write[], events: StoredEvent[], losses: Losses) {
  const effects = events.map(effectOf).filter(({ key }) => key);
  const expected = writes.flatMap((write) => {
    if (!losses.has(write)) return write;
    // Another attempt at a lost write may have waited in a process, and reached the new database.
    return (write.attempts > 1 && effects.find(({ key }) => key === write.key)) || [];
  });
  const lines = (list: typeof effects) => list.map(({ key, made }) => `${key} made ${made}`).sort();
  expect(lines(effects), "the writes in the logs").toEqual(lines(expected));
}

function eachJobEndedOnce(events: StoredEvent[]) {
  const jobsWith = (...types: string[]) =>
    events.flatMap(({ type, stream }) => (types.includes(type) ? stream : [])).sort();
  expect(jobsWith(...JOB_ENDINGS), "the jobs that ended").toEqual(jobsWith("CalibrationQueued"));
  expect(jobsWith("CalibrationFailed"), "the jobs that failed").toEqual([]);
}

function versionsHaveNoGapOrDouble(events: StoredEvent[]) {
  const newest = new Map<string, number>();
  for (const { stream, data } of events.filter(({ type }) => type === "SkillVersioned")) {
    expect(data.number, `the next version in ${stream}`).toBe((newest.get(stream) ?? 0) + 1);
    newest.set(stream, data.number);
  }
}

async function sessionsKeptTheirSelections(
  client: Client,
  { session, selections }: Load,
  losses: Losses,
) {
  const pages = await allPages((cursor) => client.listSelections({ session, cursor }));
  const recorded = pages.flatMap((page) => page.selections.map(({ id }) => id));
  const acknowledged = selections.flatMap(({ reply }) => reply.selectionId ?? []);
  const missing = acknowledged.filter((id) => !recorded.includes(id));
  expect(missing, "the selections without a record").toEqual(
    acknowledged.filter((id) => losses.selectionIds.has(id)),
  );
}

/** Impact checks go on in the background, so the stream may be ahead of the log as it was read. */
function streamHolds(cluster: Cluster, name: string, events: StoredEvent[], losses: Losses) {
  const ids = events.map(({ id }) => id);
  return eventually(async () => {
    const relayed = await readStream(cluster, name);
    const kept = relayed.filter((id) => !losses.eventIds.has(id));
    expect(kept.slice(0, ids.length), `the events in ${name}`).toEqual(ids);
    expect(new Set(relayed).size, `the distinct events in ${name}`).toBe(relayed.length);
  });
}

/** `after` is the end of the log: the client did not make the writes, so it would not wait. */
async function replicasSelectAlike({ cluster, client, load }: Aftermath, after: string) {
  const replicas = cluster.replicasOf("selection");
  const answered = () =>
    Promise.all(
      replicas.map(async (replica) =>
        String(await readMetric(cluster, replica, /^skillplane_requests_total.*"select"/)),
      ),
    );

  // NATS picks the replica, so the question is put until each has had it.
  const message = asks.bike;
  const before = await answered();
  const replies = [];
  await eventually(async () => {
    replies.push(...(await Promise.all([1, 2, 3, 4].map(() => client.select({ message, after })))));
    expect((await answered()).filter((count, index) => count === before[index])).toEqual([]);
  });
  for (const reply of replies) expect(reply, "a selection after the fault").toEqual(replies[0]);

  const firstReplies = new Map<string, object>();
  for (const { message, reply } of load.selections.filter(({ reply }) => !reply.selectionId)) {
    const { warnings, ...answer } = reply;
    const question = `"${message}" at ${reply.position}`;
    if (!firstReplies.has(question)) firstReplies.set(question, answer);
    expect(answer, question).toEqual(firstReplies.get(question));
    expect(reply.selected, question).not.toEqual([]);
  }
}

async function rebuiltModelsEqualLiveOnes({ cluster, store, client }: Aftermath) {
  const owner = createClient({ url: cluster.address.url, token: cluster.address.ownerToken });
  async function currentModels() {
    // Each read waits a while for its tables to catch up.
    await eventually(() =>
      Promise.all([client.auditTenant(), client.listExecutions(), client.listRuns()]),
    );
    return readModels(store);
  }

  const live = await currentModels();
  await owner.rebuildReadModels();
  const rebuilt = await currentModels();

  expect(
    [...live].filter((row) => !rebuilt.has(row)),
    "rows lost by a rebuild",
  ).toEqual([]);
  // An impact check may have ended meanwhile.
  const added = [...rebuilt].filter((row) => !live.has(row) && !row.includes("ImpactChecked"));
  expect(added, "rows that only a rebuild has").toEqual([]);
}
