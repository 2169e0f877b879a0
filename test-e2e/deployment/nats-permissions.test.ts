import { connect, headers, type Msg, type NatsConnection } from "@nats-io/transport-node";
import { createClient, createNatsClient } from "@skillplane/client";
import { operations } from "@skillplane/contracts";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { asks, tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";
import { makeEnv, readCompose } from "./testing/compose-file.ts";
import { startComposedNats } from "./testing/compose-stack.ts";
import { hasLocalServers, scratchFolder } from "./testing/scratch.ts";

const secrets = makeEnv(scratchFolder());
const RUNTIME = {
  user: "runtime-default",
  pass: secrets.NATS_RUNTIME_DEFAULT_PASSWORD,
  inboxPrefix: "_INBOX_runtime-default",
};
const SERVICES = { user: "services", pass: secrets.NATS_SERVICES_PASSWORD };
const EVENT = "skillplane.default.events.SkillArchived";

describe.runIf(hasLocalServers())("a runtime's NATS user", () => {
  let servers: string;
  let address: { url: string; ownerToken: string };

  beforeAll(async () => {
    const nats = await startComposedNats(readCompose(secrets).services.nats);
    servers = nats.url;
    const NATS_URL = servers.replace("//", `//${SERVICES.user}:${SERVICES.pass}@`);
    const system = await startEmbedded({ NATS_URL });
    address = system.address;
    return () => system.stop().then(nats.stop);
  });

  async function connectAs(user: object) {
    const connection = await connect({ servers, ...user });
    onTestFinished(() => connection.close());
    const refusals: string[] = [];
    void (async () => {
      for await (const status of connection.status()) {
        if (status.type === "error") refusals.push(status.error.message);
      }
    })();
    return { connection, refusals };
  }

  async function listen(connection: NatsConnection, subject: string, queue?: string) {
    const heard: Msg[] = [];
    connection.subscribe(subject, {
      queue,
      callback: (error, message) => void (error || heard.push(message)),
    });
    await connection.flush();
    return heard;
  }

  const owner = () => createClient({ url: address.url, token: address.ownerToken });

  test("is needed, with its password", async () => {
    await expect(connect({ servers })).rejects.toThrow(/authoriz/i);
    await expect(connect({ servers, ...RUNTIME, pass: "wrong" })).rejects.toThrow(/authoriz/i);
  });

  test("reaches every service, and moves bodies past 1 MiB both ways", async () => {
    const { connection } = await connectAs(RUNTIME);
    const client = createNatsClient({ connection, token: address.ownerToken });
    const content = '"a"\n'.repeat(250_000);

    await client.createSkill({ ...tea, content });

    expect((await client.select({ message: asks.tea })).selected).toHaveLength(1);
    expect((await client.loadSkill({ ref: tea.name })).content).toBe(content);
    for (const service of new Set(Object.values(operations).map(({ service }) => service))) {
      const reply = await connection.request(`skillplane.default.${service}.anything`);
      expect(reply.json()).toMatchObject({ code: "unauthenticated" });
    }
  });

  test("reads its tenant's events, which do not show where others get replies", async () => {
    const { connection } = await connectAs(RUNTIME);
    const events = await listen(connection, "skillplane.default.events.>");
    const requests = await listen(
      (await connectAs(SERVICES)).connection,
      "skillplane.*.registry.*",
    );

    await (await createTenant(address)).client.createSkill({ ...tea, name: "theirs" });
    await owner().createSkill({ ...tea, name: "ours" });

    const said = () => events.map((event) => event.string()).join();
    await expect.poll(said, { timeout: 10_000 }).toContain("ours");
    expect(said()).not.toContain("theirs");
    // A connection's inboxes all start alike, and the rest counts up.
    const inboxStart = requests[0].reply.slice(0, "_INBOX.".length + 12);
    expect(events.filter(({ reply }) => reply?.startsWith(inboxStart))).toEqual([]);
  });

  test.each([
    ">",
    "skillplane.>",
    "skillplane.default.>",
    "skillplane.default.*.*",
    "skillplane.default.selection.select",
    "skillplane.default.parcels.write",
    "skillplane.default.notices.session",
    "skillplane.*.events.>",
    "skillplane.other.events.>",
    "skillplane._system.events.>",
    "_INBOX.>",
    "_INBOX_runtime-other.>",
    "*.>",
    "$JS.>",
  ])("cannot subscribe to %s", async (subject) => {
    const { connection, refusals } = await connectAs(RUNTIME);
    const heard = [
      await listen(connection, subject),
      await listen(connection, subject, "selection"),
    ];

    await owner().select({ message: asks.tea });
    await connection.flush();

    expect(refusals).toEqual(Array(2).fill(expect.stringMatching(/Permissions Violation/)));
    expect(heard.flat()).toEqual([]);
  });

  test.each([
    EVENT,
    "skillplane._system.events.TokenCreated",
    "skillplane._system.relay.claim.SKILLPLANE_EVENTS",
    "skillplane.other.selection.select",
    "skillplane.default.notices.session",
    "_INBOX.someone",
    "$JS.API.INFO",
    "$JS.API.STREAM.CREATE.MINE",
    "$JS.API.STREAM.MSG.GET.SKILLPLANE_EVENTS",
    "$JS.API.CONSUMER.CREATE.SKILLPLANE_EVENTS",
    "$JS.API.CONSUMER.MSG.NEXT.SKILLPLANE_EVENTS.any",
    "$JS.ACK.SKILLPLANE_EVENTS.any.1.1.1.1.1",
  ])("cannot publish to %s", async (subject) => {
    const { connection, refusals } = await connectAs(RUNTIME);

    connection.publish(subject, "{}", { reply: EVENT });

    await expect.poll(() => refusals).toEqual([expect.stringMatching(/Permissions Violation/)]);
  });

  test("cannot have a reply published as an event", async () => {
    const { connection } = await connectAs(RUNTIME);
    const services = (await connectAs(SERVICES)).connection;
    const published = await listen(services, EVENT);
    const signed = headers();
    signed.set("Authorization", `Bearer ${address.ownerToken}`);

    // One that a service would answer, and one that it would refuse.
    connection.publish("skillplane.default.registry.who_am_i", "{}", {
      reply: EVENT,
      headers: signed,
    });
    connection.publish("skillplane.default.registry.who_am_i", "{}", { reply: EVENT });
    await createNatsClient({ connection, token: address.ownerToken }).whoAmI();

    const query = JSON.stringify({ last_by_subj: EVENT });
    const stored = await services.request("$JS.API.STREAM.MSG.GET.SKILLPLANE_EVENTS", query);
    expect(stored.json()).toMatchObject({ error: { description: "no message found" } });
    expect(published).toEqual([]);
  });
});
