import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { startNats, startPostgres, startRedis } from "./index.ts";
import { startLocal } from "./local.ts";

async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(text).finally(() => client.end());
}

async function exchange(url: string, line = "") {
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port), hostname);
  socket.write(line);
  const [reply] = await once(socket, "data").finally(() => socket.destroy());
  return String(reply);
}

test("PostgreSQL gives separate databases and keeps them through a kill", async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const [first, second] = await Promise.all([postgres.createDatabase(), postgres.createDatabase()]);
  await query(first, "create table kept as select 1 as one");

  await postgres.kill();
  await expect(query(first, "select 1")).rejects.toThrow();
  await postgres.restart();

  expect((await query(first, "table kept")).rows).toEqual([{ one: 1 }]);
  await expect(query(second, "table kept")).rejects.toThrow("does not exist");
});

test("Redis keeps its data through a restart, unless wiped", async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  await exchange(redis.url, "SET kept yes\r\n");

  await redis.restart();
  expect(await exchange(redis.url, "EXISTS kept\r\n")).toBe(":1\r\n");
  await redis.restart({ wipe: true });
  expect(await exchange(redis.url, "EXISTS kept\r\n")).toBe(":0\r\n");
});

test("NATS has JetStream on", async () => {
  const nats = await startNats();
  onTestFinished(nats.stop);

  expect(await exchange(nats.url)).toContain('"jetstream":true');
});

test("a server ends when the process that started it is killed", async () => {
  const program = `
    const { startNats } = await import(${JSON.stringify(new URL("./index.ts", import.meta.url))});
    console.log((await startNats()).url);
    process.stdin.resume();`;
  const owner = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", program]);
  const url = String(await once(owner.stdout, "data")).trim();
  expect(await exchange(url)).toContain("INFO");

  owner.kill("SIGKILL");

  await expect.poll(() => exchange(url).catch(() => "gone"), { timeout: 30_000 }).toBe("gone");
});

test("a missing program is named, with the script that installs it", async () => {
  const starting = startLocal({
    program: "no-such-server",
    args: () => [],
    readyLine: /ready/,
    stopSignal: "SIGKILL",
  });

  await expect(starting).rejects.toThrow(/no-such-server.*infra\/set-up-servers\.js/);
});
