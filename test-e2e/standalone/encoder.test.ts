import { execFileSync, spawnSync } from "node:child_process";
import { createReadStream, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { MODEL_ID } from "@skillplane/encoder";
import { modelFolder } from "@skillplane/encoder/testing";
import { startMock } from "@skillplane/encoder/testing/mock-hub";
import { createDataDir } from "@skillplane/event-store/testing";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { folder } from "../support/files.ts";
import { type Env, run, startServer } from "../support/processes.ts";

const LONG_POLL = { timeout: 50_000, interval: 500 };
const token = "a-token-for-the-encoder-tests-0123456789";

let model: string;
beforeAll(async () => {
  model = await modelFolder();
}, 900_000);

/** A machine that has never had the model, and whose hub is a mock. */
const newMachine = (hubUrl: string) => ({
  SKILLPLANE_ENCODER: undefined,
  XDG_CACHE_HOME: folder(),
  HF_ENDPOINT: hubUrl,
  HF_HUB_OFFLINE: undefined,
});

const startHub = () =>
  startMock(({ url }, response) => createReadStream(join(model, basename(url))).pipe(response));

async function serve(env: Env) {
  const data = folder();
  await createDataDir(join(data, "database"));
  const settings = { SKILLPLANE_HOME: folder(), SKILLPLANE_ADMIN_TOKEN: token, ...env };
  const server = await startServer(["--data", data], settings);
  onTestFinished(server.stop);

  async function doctor() {
    const env = { SKILLPLANE_URL: server.url, SKILLPLANE_TOKEN: token };
    const { code, json } = await run(["doctor", "--no-blobs", "--json"], { env });
    const { status, detail } = json.checks.find(({ name }) => name === "encoder");
    return `${code} ${status}: ${detail}`;
  }
  async function state() {
    const headers = { authorization: `Bearer ${token}` };
    const metrics = await (await fetch(`${server.url}/metrics`, { headers })).text();
    return /^skillplane_encoder_state\{state="(.*)"\} 1$/m.exec(metrics)?.[1];
  }
  return { server, doctor, state };
}

test("encoder pull fills a folder once, and prints only JSON", async () => {
  const [hub, out] = [await startHub(), join(folder(), "model")];
  const pull = () => run(["encoder", "pull", "--out", out, "--json"], { env: newMachine(hub.url) });

  const [first, second] = [await pull(), await pull()];

  expect(first.json).toMatchObject({ model: MODEL_ID, folder: out });
  expect(first.json.downloaded.toSorted()).toEqual(readdirSync(out).sort());
  expect(second).toMatchObject({ code: 0, stderr: "", json: { downloaded: [] } });
  expect(hub.requests).toHaveLength(2);
});

test("a pull that fails says why, and what else to try", async () => {
  const hub = await startMock((_, response) => response.writeHead(403).end());

  const { code, stderr } = await run(["encoder", "pull"], { env: newMachine(hub.url) });

  expect(code).toBe(1);
  expect(stderr).toMatch(/answered 403.*HF_ENDPOINT/);
});

test("a server is ready while its download hangs, and stops cleanly", async () => {
  const hub = await startMock(() => {});
  const { server, state } = await serve(newMachine(hub.url));

  expect(await state()).toMatch(/fetching|offline/);
  expect(await server.stop()).toMatchObject({ code: 0 });
});

test("a server with no model says so, takes one that is pulled, and leaves no child", async () => {
  const machine = newMachine((await startHub()).url);
  const { server, doctor, state } = await serve({ ...machine, HF_HUB_OFFLINE: "1" });
  await expect.poll(doctor, LONG_POLL).toMatch(/^0 warning: .*HF_HUB_OFFLINE.*encoder pull/);
  expect(await state()).toBe("missing");

  await run(["encoder", "pull"], { env: machine });

  await expect.poll(doctor, LONG_POLL).toBe(`0 ok: ready, with ${MODEL_ID}`);
  expect(await state()).toBe("ready");

  const rows = execFileSync("ps", ["-A", "-o", "ppid=,pid="], { encoding: "utf8" });
  const [, child] = new RegExp(`^ *${server.child.pid} +(\\d+)`, "m").exec(rows);
  await server.kill();
  // In a container with no init, an orphan that has ended stays listed as a zombie.
  const childState = () => String(spawnSync("ps", ["-o", "stat=", "-p", child]).stdout).trim();
  await expect.poll(childState).toMatch(/^(Z.*)?$/);
}, 120_000);
