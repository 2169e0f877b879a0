import { query, startPgBouncer, startPostgres, type TestPostgres } from "@skillplane/test-servers";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { LONG_POLL } from "../support/calibration.ts";
import { launchServer, readyServer } from "./testing/one-process.ts";
import { hasLocalServers } from "./testing/scratch.ts";

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
  return postgres.stop;
});

test.runIf(hasLocalServers())(
  "through PgBouncer in transaction mode, replicas migrate, run jobs and outlast an outage",
  async () => {
    const pooler = await startPgBouncer(await postgres.createDatabase());
    onTestFinished(pooler.stop);
    const settings = { DATABASE_URL: pooler.url };
    const [server] = await Promise.all([readyServer(settings), readyServer(settings)]);

    await server.create("before");
    await server.expectJobToRun("before");
    expect(await server.failures()).toEqual([]);
    expect(server.output.stderr).not.toMatch(/"level":"(warn|error)"/);

    await postgres.kill();
    expect(await server.create("during")).toMatchObject({ status: 503, retryable: true });
    await postgres.restart();
    await expect.poll(() => server.create("after"), LONG_POLL).toMatchObject({ status: 201 });
    await server.expectJobToRun("after");
    expect(server.output.stderr).not.toMatch(/a request failed|Cannot apply/);

    const mistyped = await launchServer({ DATABASE_URL: pooler.url.replace(":pooled@", ":no@") });
    expect(await mistyped.finished).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/authentication failed.*DATABASE_URL/),
    });
  },
  120_000,
);

test("jobs run with ?options=, and doctor notices when they cannot", async () => {
  const url = await postgres.createDatabase();
  const options = encodeURIComponent("-c search_path=public -c statement_timeout=60s");
  const server = await readyServer({ DATABASE_URL: `${url}?options=${options}` });

  await server.create("queued");
  await server.expectJobToRun("queued");
  expect(await server.failures()).toEqual([]);

  await query(url, "alter table bullmq.job rename to lost");
  expect(await server.failures()).toEqual(['jobs: Jobs cannot run: relation "job" does not exist']);
});
