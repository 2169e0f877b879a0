import { execFileSync } from "node:child_process";
import { copyFileSync, createReadStream, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { Encoder } from "./encoder.ts";
import { encoderSettings } from "./files/settings.ts";
import { DIMENSIONS, MODEL_FILES, TOKENIZER_FILE, WEIGHTS_FILE } from "./model/identity.ts";
import { scratchFolder } from "./testing/fakes.ts";
import { startMock } from "./testing/mock-hub.ts";
import { modelFolder } from "./testing/model-folder.ts";

const LONG_POLL = { timeout: 50_000 };
const HOW_TO_GET_IT = /skillplane encoder pull.*SKILLPLANE_ENCODER=DIR.*SKILLPLANE_ENCODER=off/;

let model: string;
beforeAll(async () => {
  model = await modelFolder();
}, 900_000);

function open(env: NodeJS.ProcessEnv) {
  const encoder = new Encoder(encoderSettings({ XDG_CACHE_HOME: scratchFolder(), ...env }));
  const states: string[] = [];
  encoder.onChange((status) => {
    const state = status.state === "unavailable" ? status.cause : status.state;
    if (state !== states.at(-1)) states.push(state);
  });
  onTestFinished(() => encoder.close());
  return { encoder, states };
}

/** This process's own children that run the encoder. */
function children() {
  const rows = execFileSync("ps", ["-A", "-o", "ppid=,pid=,args="], { encoding: "utf8" });
  return rows.split("\n").flatMap((row) => {
    const [parent, pid] = row.trim().split(/ +/).map(Number);
    return parent === process.pid && row.includes("process/child.ts") ? [pid] : [];
  });
}

test("when off, it starts nothing and says so", async () => {
  const { encoder } = open({ SKILLPLANE_ENCODER: "off" });

  await expect(encoder.encode("acme", "hi")).rejects.toThrow("turned off");
  expect(encoder.status).toEqual({ state: "off" });
  expect(children()).toEqual([]);
});

test("an unsupported platform downloads nothing", async () => {
  const hub = await startMock((_, response) => response.end());
  const { encoder } = open({ HF_ENDPOINT: hub.url });
  const arch = vi.spyOn(process, "arch", "get").mockReturnValue("s390x");
  onTestFinished(() => arch.mockRestore());

  await expect(encoder.ready()).rejects.toThrow(/no binary for \w+\/s390x.*SKILLPLANE_ENCODER=off/);
  await expect(encoder.encodeMessage("acme", "hi")).rejects.toMatchObject({
    reason: "unsupported",
  });
  expect(hub.requests).toEqual([]);
});

test("a failed download is tried again, and until then a verdict says what to do", async () => {
  let isDown = true;
  const hub = await startMock(({ url }, response) => {
    if (isDown) response.writeHead(503).end();
    else createReadStream(join(model, basename(url))).pipe(response);
  });
  const { encoder, states } = open({ HF_ENDPOINT: hub.url });

  await expect(encoder.encode("acme", "hi")).rejects.toThrow(HOW_TO_GET_IT);
  await expect(encoder.encodeMessage("acme", "hi")).rejects.toMatchObject({
    reason: "absent",
    message: "the encoder's model could not be downloaded",
  });
  isDown = false;

  await expect.poll(() => encoder.status.state, LONG_POLL).toBe("ready");
  expect(states).toEqual(["starting", "fetching", "offline", "fetching", "starting", "ready"]);
  expect(await encoder.encode("acme", "hi")).toHaveLength(DIMENSIONS);
});

test("closing ends a download, and the calls that wait for it", async () => {
  const hub = await startMock(() => {});
  const { encoder } = open({ HF_ENDPOINT: hub.url });
  const waiting = encoder.encode("acme", "hi").catch((error) => error.message);
  await expect.poll(() => hub.requests).toHaveLength(1);

  await encoder.close();

  expect(await waiting).toBe("The encoder is closed.");
});

test("a named folder with one wrong byte is refused, until it is mended", async () => {
  const folder = scratchFolder();
  const tokenizer = join(folder, TOKENIZER_FILE.name);
  symlinkSync(join(model, WEIGHTS_FILE.name), join(folder, WEIGHTS_FILE.name));
  copyFileSync(join(model, TOKENIZER_FILE.name), tokenizer);
  writeFileSync(tokenizer, "[", { flag: "r+" });
  const { encoder } = open({ SKILLPLANE_ENCODER: folder });

  await expect(encoder.ready()).rejects.toMatchObject({ cause: "bad-digest" });
  expect(children()).toEqual([]);

  writeFileSync(tokenizer, "{", { flag: "r+" });
  await expect.poll(() => encoder.status.state, LONG_POLL).toBe("ready");
});

test("a named folder is never downloaded into", async () => {
  const hub = await startMock((_, response) => response.end());
  const { encoder } = open({ SKILLPLANE_ENCODER: scratchFolder(), HF_ENDPOINT: hub.url });

  await expect(encoder.ready()).rejects.toThrow(`has no ${MODEL_FILES[0].name}`);
  expect(hub.requests).toEqual([]);
});

test("the child outlasts Ctrl-C, and is replaced when it dies or hangs", async () => {
  const { encoder, states } = open({ SKILLPLANE_ENCODER: model });
  const vector = await encoder.encode("acme", "hi");

  process.kill(children()[0], "SIGINT");
  expect(await encoder.encode("acme", "hi")).toEqual(vector);

  process.kill(children()[0], "SIGKILL");
  await expect(encoder.encode("acme", "hi")).rejects.toThrow("ended with SIGKILL");
  await expect(encoder.encodeMessage("acme", "hi")).rejects.toMatchObject({ reason: "crashed" });
  await expect.poll(() => states, LONG_POLL).toEqual(["starting", "ready", "crashed", "ready"]);

  process.kill(children()[0], "SIGSTOP");
  await expect(encoder.encodeMessage("acme", "hi")).rejects.toMatchObject({ reason: "behind" });
  await expect.poll(() => states.slice(4), LONG_POLL).toEqual(["crashed", "ready"]);
  expect(await encoder.encode("acme", "hi")).toEqual(vector);

  await encoder.close();
  expect(children()).toEqual([]);
}, 120_000);
