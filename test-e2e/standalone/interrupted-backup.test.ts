import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { folder } from "../support/files.ts";
import { launch } from "../support/processes.ts";

const earlier = gzipSync('{"format":"skillplane-backup","version":1}\n');

function sendPage(response: ServerResponse, nextCursor?: string) {
  const counts = { events: 1, blobs: 0, payloads: 0, rows: 0 };
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ data: btoa("page"), counts, damaged: [], nextCursor }));
}

/** Starts a backup against a stand-in, and resolves while the command waits for its second page. */
async function backUpHalf(out: string) {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  const SKILLPLANE_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = { SKILLPLANE_URL, SKILLPLANE_TOKEN: "any" };
  const { child, finished } = launch(["backup", join(out, "backup.gz")], { env });

  sendPage((await once(server, "request"))[1], "more");
  const [, response] = await once(server, "request");
  expect(readdirSync(out)).toContain(`backup.gz.${child.pid}.partial`);
  return { child, finished, response: response as ServerResponse };
}

test.each([
  ["Ctrl-C", ({ child }) => child.kill("SIGINT")],
  ["SIGTERM", ({ child }) => child.kill("SIGTERM")],
  ["a closed terminal", ({ child }) => child.kill("SIGHUP")],
  ["an error", ({ response }) => response.writeHead(500).end()],
  ["a lost server", ({ response }) => response.destroy()],
])("%s leaves the earlier backup, and nothing else", async (_, interrupt) => {
  const out = folder();
  writeFileSync(join(out, "backup.gz"), earlier);
  const backup = await backUpHalf(out);

  interrupt(backup);

  expect((await backup.finished).code).not.toBe(0);
  expect(readdirSync(out)).toEqual(["backup.gz"]);
  expect(readFileSync(join(out, "backup.gz"))).toEqual(earlier);
});

test("a backup removes the draft of a killed one, and not that of one that still runs", async () => {
  const out = folder();
  const [running, killed] = [await backUpHalf(out), await backUpHalf(out)];
  killed.child.kill("SIGKILL");
  await killed.finished;

  for (const { response, finished } of [await backUpHalf(out), running]) {
    sendPage(response);
    expect((await finished).code).toBe(0);
  }

  expect(readdirSync(out)).toEqual(["backup.gz"]);
});
