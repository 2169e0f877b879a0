import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DiscardPolicy, jetstreamManager, StorageType } from "@nats-io/jetstream";
import { freePort, serversAreInstalled, startNats } from "@skillplane/test-servers";
import { describe, expect, onTestFinished, test } from "vitest";
import { type EventStream, startRelay } from "../index.ts";
import { MemoryLog, natsBus, recordingLogger, stream } from "../testing/fixtures.ts";

const MiB = 1024 * 1024;
const eventually = { timeout: 45_000 };

async function server(config = "") {
  const folder = mkdtempSync(join(tmpdir(), "skillplane-nats-"));
  writeFileSync(join(folder, "nats.conf"), config);
  const nats = await startNats({ flags: ["--config", join(folder, "nats.conf")], local: {} });
  onTestFinished(() => nats.stop().then(() => rmSync(folder, { recursive: true })));
  return nats;
}

async function connected(url: string, target: EventStream = stream) {
  const bus = await natsBus(url);
  const { streams } = await jetstreamManager(bus.connection, { checkAPI: false, timeout: 1000 });
  const info = () => streams.info(target.name);

  /** Resolves once the stream has the log's last event. */
  async function relay(source: MemoryLog) {
    const logger = recordingLogger();
    onTestFinished(
      startRelay({ sink: bus.events, stream: target, source, logger, pollMs: 50 }).stop,
    );
    await expect
      .poll(async () => (await info()).state.last_seq, eventually)
      .toBe(source.ids.length);
  }
  const event = async (seq: number) => (await streams.getMessage(target.name, { seq })).json();
  return { streams, info, relay, event };
}

describe.runIf(serversAreInstalled())("a stream", () => {
  test("has one replica and no limit on a plain server", async () => {
    const { relay, info } = await connected((await server()).url);

    await relay(new MemoryLog().append(3));

    expect((await info()).config).toMatchObject({ num_replicas: 1, max_bytes: -1 });
  });

  test.for([
    ["the limit for one stream", "disk_max_stream_bytes: 8MB", 0, 8 * MiB],
    ["a quarter of the storage", "max_file: 64MB", 0, 16 * MiB],
    ["what another stream has left", "max_file: 64MB", 56 * MiB, 4 * MiB],
  ] as const)("gets a required max_bytes within %s", async ([, limit, reserved, expected]) => {
    const { url } = await server(`
      accounts { hosted {
        users: [{ user: me, password: secret }]
        jetstream { max_bytes_required: true, ${limit} }
      } }`);
    const { streams, relay, info } = await connected(url.replace("//", "//me:secret@"));
    if (reserved) await streams.add({ name: "OTHER", subjects: ["other"], max_bytes: reserved });

    await relay(new MemoryLog().append(3));

    expect((await info()).config.max_bytes).toBe(expected);
  });

  test("gets three replicas in a cluster, also one whose last server starts late", async () => {
    const ports = [await freePort(), await freePort(), await freePort()];
    const routes = ports.map((port) => `"nats://127.0.0.1:${port}"`);
    const member = (port: number) =>
      server(`
        server_name: s${port}
        cluster { name: test, listen: "127.0.0.1:${port}", routes: [${routes}] }`);
    const [first] = await Promise.all(ports.slice(0, 2).map(member));
    const early = await connected(first.url);
    const late = await connected(first.url, { name: "LATE", subjects: ["late.*"] });
    const chosen = await connected(first.url, { name: "CHOSEN", subjects: ["chosen.*"] });
    const log = new MemoryLog().append(3);
    const replicas = async ({ info }: typeof early) => (await info()).config.num_replicas;
    await early.relay(log);
    await chosen.streams.add({ name: "CHOSEN", subjects: ["chosen.*"], num_replicas: 1 });
    await chosen.relay(new MemoryLog());
    expect(await replicas(early)).toBe(1);

    await member(ports[2]);

    await expect.poll(() => replicas(early), eventually).toBe(3);
    await late.relay(new MemoryLog());
    expect([await replicas(late), await replicas(chosen)]).toEqual([3, 1]);
    log.append(2);
    await expect.poll(() => early.event(5), eventually).toMatchObject({ id: log.ids[4] });
  }, 120_000);

  test("keeps an operator's settings, a wildcard among them", async () => {
    const subjects = ["skillplane.*.events.SkillVersioned", "later.*"];
    const { streams, relay, info } = await connected((await server()).url, { ...stream, subjects });
    const { config } = await streams.add({
      name: stream.name,
      description: "Ours",
      subjects: ["skillplane.*.events.>"],
      storage: StorageType.Memory,
      discard: DiscardPolicy.New,
      max_bytes: MiB,
    });

    await relay(new MemoryLog().append(3));

    expect((await info()).config).toEqual({ ...config, subjects: [...config.subjects, "later.*"] });
  });

  test.for([
    ["max_payload", "max_payload: 64KB", -1],
    ["max_msg_size", "", 64 * 1024],
  ] as const)("takes an event past %s without its data", async ([, config, max_msg_size]) => {
    const { streams, relay, event } = await connected((await server(config)).url);
    await streams.add({ ...stream, max_msg_size });
    const log = new MemoryLog().append(1, { data: "x".repeat(100_000) }).append(1);

    await relay(log);

    expect(await event(1)).toMatchObject({ id: log.ids[0], dataomitted: true });
    expect(await event(1)).not.toHaveProperty("data");
    expect(await event(2)).toMatchObject({ id: log.ids[1], data: { number: 0 } });
  });

  test("takes an event past 1 MiB whole, where the server does", async () => {
    const { relay, event } = await connected((await server("max_payload: 4MB")).url);

    await relay(new MemoryLog().append(1, { data: "x".repeat(2 * MiB) }));

    expect((await event(1)).data).toHaveLength(2 * MiB);
  });
});
