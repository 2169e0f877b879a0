import { createHash, randomBytes } from "node:crypto";
import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { basename, join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { REPOSITORY, REVISION } from "../model/identity.ts";
import { scratchFolder } from "../testing/fakes.ts";
import { startMock } from "../testing/mock-hub.ts";
import { pullModel } from "./pull.ts";
import type { PullOptions } from "./pull-options.ts";
import { encoderSettings } from "./settings.ts";

const contents = { "a.json": randomBytes(1000), "b.bin": randomBytes(300_000) };
const names = Object.keys(contents);
const files = Object.entries(contents).map(([name, bytes]) => ({
  name,
  bytes: bytes.length,
  sha256: createHash("sha256").update(bytes).digest("hex"),
}));

const startHub = () => startMock(({ url }, response) => response.end(contents[basename(url)]));

function pull(folder: string, url: string, options: Partial<PullOptions> = {}) {
  return pullModel({ folder, hub: encoderSettings({ HF_ENDPOINT: url }).hub, files, ...options });
}

function expectWhole(folder: string) {
  expect(readdirSync(folder).sort()).toEqual(names);
  for (const name of names)
    expect(readFileSync(join(folder, name)).equals(contents[name])).toBe(true);
}

beforeEach(() => {
  for (const name of ["http_proxy", "https_proxy", "all_proxy", "no_proxy"]) {
    vi.stubEnv(name, undefined);
    vi.stubEnv(name.toUpperCase(), undefined);
  }
});

test("fetches the pinned revision once, with progress", async () => {
  const [hub, folder] = [await startHub(), join(scratchFolder(), "new")];
  const onProgress = vi.fn();

  expect(await pull(folder, `${hub.url}/`, { onProgress })).toEqual(names);
  expect(await pull(folder, hub.url)).toEqual([]);

  expectWhole(folder);
  expect(hub.requests).toEqual(names.map((name) => `/${REPOSITORY}/resolve/${REVISION}/${name}`));
  expect(onProgress).toHaveBeenLastCalledWith(301_000, 301_000);
});

test("follows a redirect to another host", async () => {
  const [storage, folder] = [await startHub(), scratchFolder()];
  const hub = await startMock(({ url }, response) =>
    response.writeHead(302, { location: storage.url + url }).end(),
  );

  await pull(folder, hub.url);

  expectWhole(folder);
});

test("replaces a damaged file, or names it if it may not download", async () => {
  const [hub, folder] = [await startHub(), scratchFolder()];
  await pull(folder, hub.url);
  writeFileSync(join(folder, "a.json"), randomBytes(1000));

  await expect(pull(folder, hub.url, { mayDownload: false })).rejects.toMatchObject({
    cause: "bad-digest",
    message: expect.stringContaining(join(folder, "a.json")),
  });
  expect(await pull(folder, hub.url)).toEqual(["a.json"]);
  expectWhole(folder);
});

test.each([
  ["other bytes", "bad-digest", "digest", (response) => response.end(randomBytes(1000))],
  ["too many bytes", "bad-digest", "digest", (response) => response.write(randomBytes(5000))],
  ["an error", "offline", "answered 503", (response) => response.writeHead(503).end()],
  ["nothing", "offline", "nothing arrived", () => {}],
  ["a part, then nothing", "offline", "nothing arrived", (response) => response.write("{")],
  [
    "a part, and hangs up",
    "offline",
    "a.json",
    (response) => response.write("{", () => response.destroy()),
  ],
])("keeps nothing from a hub that sends %s", async (_name, cause, words, answer) => {
  const [hub, folder] = [await startMock((_, response) => answer(response)), scratchFolder()];
  const stallMs = words === "nothing arrived" ? 200 : undefined;

  await expect(pull(folder, hub.url, { stallMs })).rejects.toMatchObject({
    cause,
    message: expect.stringContaining(words),
  });
  expect(readdirSync(folder)).toEqual([]);
});

test("an error does not repeat a password in HF_ENDPOINT", async () => {
  const url = (await startHub()).url.replace("//", "//user:hunter2@");

  const error = await pull(scratchFolder(), url).catch((error) => error);

  expect(error.cause).toBe("offline");
  expect(error.message).not.toContain("hunter2");
});

test("HF_HUB_OFFLINE sends no request", async () => {
  const mock = await startHub();
  const { hub } = encoderSettings({ HF_ENDPOINT: mock.url, HF_HUB_OFFLINE: "1" });

  await expect(pull(scratchFolder(), mock.url, { hub })).rejects.toThrow("HF_HUB_OFFLINE is set");
  expect(mock.requests).toEqual([]);
});

test("goes through a proxy, unless NO_PROXY names the host", async () => {
  const [hub, proxy] = [await startHub(), await startMock(() => {})];
  const tunnels: string[] = [];
  proxy.server.on("connect", ({ url }, client) => {
    tunnels.push(url);
    const upstream = connect(hub.port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client.pipe(upstream).pipe(client);
    client.on("error", () => upstream.destroy());
    upstream.on("error", () => client.destroy());
  });
  vi.stubEnv("HTTP_PROXY", proxy.url);

  await pull(scratchFolder(), hub.url);
  expect(new Set(tunnels.splice(0))).toEqual(new Set([`127.0.0.1:${hub.port}`]));

  vi.stubEnv("NO_PROXY", "127.0.0.1");
  await pull(scratchFolder(), hub.url);
  expect(tunnels).toEqual([]);
});

test("an https hub is asked for through HTTPS_PROXY", async () => {
  const [hub, proxy] = [await startHub(), await startMock(() => {})];
  proxy.server.on("connect", (_, client) => client.end("HTTP/1.1 407 No\r\n\r\n"));
  vi.stubEnv("HTTPS_PROXY", proxy.url);

  await expect(pull(scratchFolder(), hub.url.replace("http", "https"))).rejects.toThrow("407");
});

test("many pulls into one folder all succeed", async () => {
  const [hub, folder] = [await startHub(), scratchFolder()];

  await Promise.all(Array.from({ length: 5 }, () => pull(folder, hub.url)));

  expectWhole(folder);
});

test("clears away what a killed pull left", async () => {
  const [hub, folder] = [await startHub(), scratchFolder()];
  const partial = join(folder, "b.bin.1234.partial");
  writeFileSync(partial, "half");
  utimesSync(partial, 1000, 1000);

  await pull(folder, hub.url);

  expectWhole(folder);
});

test("the model is kept under XDG_CACHE_HOME, unless SKILLPLANE_ENCODER names a folder", () => {
  const env = { XDG_CACHE_HOME: "/cache" };

  expect(encoderSettings(env)).toMatchObject({
    folder: `/cache/skillplane/encoder/${REVISION}`,
    mayDownload: true,
  });
  expect(encoderSettings({ ...env, SKILLPLANE_ENCODER: "/model" })).toMatchObject({
    folder: "/model",
    mayDownload: false,
  });
});
