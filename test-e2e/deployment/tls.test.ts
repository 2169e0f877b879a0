import { createClient } from "@skillplane/client";
import { startNats } from "@skillplane/test-servers";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { endOf } from "../support/calibration.ts";
import { type Env, run, startServer } from "../support/processes.ts";
import { bike, createSkills } from "../support/skills.ts";
import { hasLocalServers, scratchFolder } from "./testing/scratch.ts";
import { startSecuredServers } from "./testing/secured-servers.ts";

const folder = scratchFolder();
const token = "a-token-for-the-tls-tests-0123456789";

describe.runIf(hasLocalServers())("with servers that demand TLS", () => {
  let servers: Awaited<ReturnType<typeof startSecuredServers>>;
  beforeAll(async () => {
    servers = await startSecuredServers(folder);
    return servers.stop;
  });

  const settings = (changes: Env = {}) => ({
    ...servers.env,
    SKILLPLANE_HOME: folder,
    SKILLPLANE_ADMIN_TOKEN: token,
    ...changes,
  });

  async function serve() {
    const { url, output, kill } = await startServer([], settings());
    onTestFinished(async () => void (await kill()));
    return { client: createClient({ url, token }), output };
  }

  async function refusal(changes: Env) {
    const { code, stderr } = await run(["serve", "--port", "0"], { env: settings(changes) });
    expect(code).toBe(1);
    return stderr;
  }

  test("a job goes through NATS, PostgreSQL and Redis", async () => {
    const { client, output } = await serve();

    await createSkills(client);
    const job = await endOf(client, await client.calibrate({ name: bike.name }));

    expect(job.status).toBe("completed");
    expect(output.stderr).not.toMatch(/"level":"(warn|error)"/);
  });

  test("NATS is not trusted with a certificate from another authority", async () => {
    expect(await refusal({ NATS_CA_FILE: servers.strangeCa })).toMatch(/NATS.*certificate/);
  });

  test("nor is PostgreSQL", async () => {
    const DATABASE_URL = servers.env.DATABASE_URL.replace(servers.ca, servers.strangeCa);

    expect(await refusal({ DATABASE_URL })).toMatch(/certificate/);
  });

  test("nor is Redis", async () => {
    expect(await refusal({ REDIS_CA_FILE: servers.strangeCa })).toMatch(/Redis.*certificate/);
  });

  test("NATS needs the credentials file", async () => {
    expect(await refusal({ NATS_CREDS_FILE: "" })).toMatch(/NATS.*Auth/);
  });

  test("a tls:// URL never falls back to plain text", async () => {
    const plain = await startNats({ local: {} });
    onTestFinished(plain.stop);

    expect(await refusal({ NATS_URL: `tls://localhost:${plain.port}` })).toMatch(/NATS.*tls/);
  });
});
