import { once } from "node:events";
import { connect } from "node:net";
import {
  query,
  startPostgres,
  startPrimary,
  startProxy,
  startRedis,
} from "@skillplane/test-servers";
import { expect, onTestFinished, test } from "vitest";
import { LONG_POLL } from "../support/calibration.ts";
import { readyServer } from "./testing/one-process.ts";
import { hasLocalServers } from "./testing/scratch.ts";

const refusal = (cause: RegExp) => ({
  status: 503,
  retryable: true,
  detail: expect.stringMatching(cause),
});

test.runIf(hasLocalServers())(
  "on a demoted server writes get 503, until the address leads to the new primary",
  async () => {
    const first = await startPrimary();
    onTestFinished(first.stop);
    const address = await startProxy(first.url);
    onTestFinished(address.stop);
    const server = await readyServer({ DATABASE_URL: address.url });
    await server.create("before");
    await server.expectJobToRun("before");
    const second = await first.startStandby();
    onTestFinished(second.stop);

    await first.switchOverTo(second);

    await expect.poll(() => server.create("during"), LONG_POLL).toMatchObject(refusal(/read-only/));
    expect(await server.failures()).toEqual([
      expect.stringMatching(/^server: .*read-only/),
      expect.stringMatching(/^jobs: .*read-only/),
    ]);
    expect((await server.client.getSkill({ ref: "before" })).name).toBe("before");
    expect((await fetch(`${server.url}/readyz`)).status).toBe(200);

    address.redirect(second.url);

    await expect.poll(() => server.create("after"), LONG_POLL).toMatchObject({ status: 201 });
    await server.expectJobToRun("after");
    expect(await server.failures()).toEqual([]);
    expect(server.output.stderr).not.toMatch(/a request failed|Cannot apply/);
  },
  120_000,
);

test("on a full disk writes get 503 and doctor says why, until there is room", async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const server = await readyServer({ DATABASE_URL: postgres.url });
  // A test cannot mount a small disk, so triggers raise the error that one would.
  const raise = "language plpgsql as 'begin raise disk_full; end'";

  await query(
    postgres.url,
    `create function no_file() returns event_trigger ${raise};
     create event trigger no_file on ddl_command_start when tag in ('CREATE TABLE AS')
     execute function no_file()`,
  );
  expect(await server.failures(), "before any write").toContainEqual(
    expect.stringMatching(/^server: .*disk is full/),
  );

  await query(
    postgres.url,
    `drop function no_file cascade;
     create function no_page() returns trigger ${raise};
     create trigger no_page before insert on log.events execute function no_page()`,
  );
  expect(await server.create("big")).toMatchObject(refusal(/disk is full/));
  expect(await server.failures()).toEqual([expect.stringMatching(/^database: .*disk full/)]);
  expect(server.output.stderr).toMatch(/"msg":"[^"]*disk is full/);

  await query(postgres.url, "drop function no_page cascade");
  expect(await server.create("big")).toMatchObject({ status: 201 });
  expect(await server.failures()).toEqual([]);
});

test("jobs leave a demoted Redis for the new primary", async () => {
  const servers = await Promise.all([startRedis(), startRedis(), startPostgres()]);
  onTestFinished(async () => void (await Promise.all(servers.map((server) => server.stop()))));
  const [first, second, postgres] = servers;
  const address = await startProxy(first.url);
  onTestFinished(address.stop);
  const server = await readyServer({ DATABASE_URL: postgres.url, REDIS_URL: address.url });
  await server.create("first");
  await server.create("second");
  await server.expectJobToRun("first");

  const admin = connect(first.port, first.host).end(`REPLICAOF ${second.host} ${second.port}\r\n`);
  await once(admin, "data");
  expect(await server.failures()).toEqual([expect.stringMatching(/^jobs: .*READONLY/)]);

  address.redirect(second.url);
  await server.expectJobToRun("second");
});
