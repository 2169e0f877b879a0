import { randomBytes, randomUUID } from "node:crypto";
import { join } from "node:path";
import { connect, headers } from "@nats-io/transport-node";
import { createNatsClient } from "@skillplane/client";
import { startNats, startPostgres, type TestPostgres } from "@skillplane/test-servers";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { folder } from "../support/files.ts";
import { readyServer, token } from "./testing/one-process.ts";
import { hasLocalServers } from "./testing/scratch.ts";

const MiB = 1024 * 1024;

describe.runIf(hasLocalServers())("on a NATS server", () => {
  let postgres: TestPostgres;
  beforeAll(async () => {
    postgres = await startPostgres();
    return postgres.stop;
  });

  async function serveWith(maxPayload: string) {
    const config = join(folder({ "nats.conf": `max_payload: ${maxPayload}` }), "nats.conf");
    const nats = await startNats({ flags: ["--config", config], local: {} });
    onTestFinished(nats.stop);
    const settings = { NATS_URL: nats.url, DATABASE_URL: await postgres.createDatabase() };
    const { client } = await readyServer(settings);
    const connection = await connect({ servers: nats.url });
    onTestFinished(() => connection.close());

    function request(subject: string, body: string, more = {}) {
      const given = headers();
      for (const header of Object.entries({ authorization: `Bearer ${token}`, ...more })) {
        given.set(...header);
      }
      return connection.request(`skillplane.default.${subject}`, body, {
        headers: given,
        timeout: 30_000,
      });
    }
    return { client, connection, request };
  }

  test("with a small max_payload, large requests and replies go in parts", async () => {
    const { client, connection } = await serveWith("32KB");
    const overNats = createNatsClient({ connection, tenant: "default", token });

    for (const [name, caller] of Object.entries({ http: client, nats: overNats })) {
      const content = randomBytes(100_000).toString("hex").replace(/.{60}/g, "$& ");
      await caller.createSkill({ name, summary: "A long one.", content });

      expect((await caller.getSkill({ ref: name })).content).toContain(content);
    }
  });

  test("with a large one, they go whole, within each operation's own limit", async () => {
    const { request } = await serveWith("8MB");
    // Each quote takes two bytes in JSON.
    const content = '"'.repeat(0.7 * MiB);
    const skill = JSON.stringify({ name: "quotes", summary: "A long one.", content });

    await request("registry.create_skill", skill);
    const reply = await request("registry.get_skill", '{"ref": "quotes"}');
    const padded = await request("registry.get_skill", '{"ref": "quotes"}'.padEnd(3 * MiB));
    const part = await request("parcels.write", "x".repeat(2 * MiB), {
      "skillplane-parcel-part": `${randomUUID()};0`,
    });

    expect(reply.json().content).toContain(content);
    expect(padded.json()).toMatchObject({ code: "limit_exceeded" });
    expect(part.json()).toMatchObject({ code: "limit_exceeded" });
  });
});
