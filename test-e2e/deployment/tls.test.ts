import { createClient } from "@skillplane/client";
import { startNats } from "@skillplane/test-servers";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { createVictim, endOf, PATIENTLY } from "../support/calibration.ts";
import { type Env, launch, run, startServer } from "../support/processes.ts";
import { bike } from "../support/skills.ts";
import { hasLocalServers, scratchFolder } from "./testing/scratch.ts";
import { startSecuredServers } from "./testing/secured-servers.ts";

const folder = scratchFolder();
const token = "the-owner";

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

  async function refusal(changes: Env) {
    const { code, stderr } = await run(["serve", "--port", "0"], { env: settings(changes) });
    expect(code).toBe(1);
    return stderr;
  }

  test("a job goes through NATS, PostgreSQL and Redis", async () => {
    const server = await startServer([], settings());
    onTestFinished(async () => void (await server.stop()));
    const client = createClient({ url: server.url, token });

    await createVictim(client);
    const job = await endOf(client, await client.calibrate({ name: bike.name }));

    expect(job.status).toBe("completed");
    expect(server.output.stderr).not.toMatch(/"level":"(warn|error)"/);
  });

  test("no server is trusted whose certificate is from another authority", async () => {
    const { ca, strangeCa, env } = servers;
    const redis = launch(["serve", "--port", "0"], { env: settings({ REDIS_CA_FILE: strangeCa }) });
    onTestFinished(() => void redis.child.kill("SIGKILL"));

    expect(await refusal({ NATS_CA_FILE: strangeCa })).toMatch(/NATS.*certificate/);
    const DATABASE_URL = env.DATABASE_URL.replace(ca, strangeCa);
    expect(await refusal({ DATABASE_URL })).toMatch(/certificate/);
    await expect.poll(() => redis.output.stderr, PATIENTLY).toMatch(/certificate/);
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
