import { createHash, randomUUID } from "node:crypto";
import { mkdir, open, readdir, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getProxyForUrl } from "proxy-from-env";
import { Agent, type Dispatcher, fetch, Pool, ProxyAgent } from "undici";
import { type PinnedFile, REPOSITORY, REVISION } from "../model/identity.ts";
import { EncoderProblem, messageOf } from "../status.ts";
import { inspect } from "./inspect.ts";
import type { PullOptions } from "./pull-options.ts";

const STALL_MS = 30_000;
/** A partial file that has not grown for this long was left by a process that is gone or stuck. */
const ABANDONED_MS = 5000;
const POLL_MS = 200;

/**
 * Each process writes a partial file of its own, and renames it once its digest is right, so any
 * number may work in one folder. One that finds another's download under way waits for that.
 */
export async function downloadAll(files: PinnedFile[], options: PullOptions): Promise<string[]> {
  const { folder, onProgress } = options;
  const totalBytes = files.reduce((sum, { bytes }) => sum + bytes, 0);
  const fetched: string[] = [];
  let earlierBytes = 0;

  await mkdir(folder, { recursive: true });
  onProgress?.(0, totalBytes);
  for (const file of files) {
    const report = (bytes: number): void => onProgress?.(earlierBytes + bytes, totalBytes);
    await waitForOthers(file, options, report);
    if ((await inspect(folder, file)) !== "whole") {
      await download(file, options, report);
      fetched.push(file.name);
    }
    // This also removes the file of a download still in progress, which then finds ours complete.
    for (const path of await partialFiles(folder, file)) await rm(path, { force: true });
    earlierBytes += file.bytes;
  }
  return fetched;
}

async function waitForOthers(
  file: PinnedFile,
  { folder, signal }: PullOptions,
  report: (bytes: number) => void,
): Promise<void> {
  for (;;) {
    const paths = await partialFiles(folder, file);
    const found = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
    const growing = found.find(
      (stats) => stats && Math.abs(Date.now() - stats.mtimeMs) < ABANDONED_MS,
    );
    if (!growing) return;
    report(growing.size);
    await sleep(POLL_MS, undefined, { signal });
  }
}

async function partialFiles(folder: string, { name }: PinnedFile): Promise<string[]> {
  return (await readdir(folder))
    .filter((entry) => entry.startsWith(`${name}.`) && entry.endsWith(".partial"))
    .map((entry) => join(folder, entry));
}

async function download(
  file: PinnedFile,
  options: PullOptions,
  report: (bytes: number) => void,
): Promise<void> {
  const path = join(options.folder, file.name);
  const partial = `${path}.${randomUUID()}.partial`;
  const handle = await open(partial, "wx");
  try {
    const hash = createHash("sha256");
    let bytes = 0;
    for await (const chunk of receive(file, options)) {
      hash.update(chunk);
      bytes += chunk.length;
      if (bytes > file.bytes) break;
      await handle.appendFile(chunk);
      report(bytes);
    }
    if (hash.digest("hex") !== file.sha256) {
      const detail = `${file.name} from ${hostOf(options)} does not match its SHA-256 digest`;
      throw new EncoderProblem("bad-digest", detail);
    }
    await handle.close();
    await rename(partial, path).catch(async (error: unknown) => {
      if ((await inspect(options.folder, file)) !== "whole") throw error;
    });
  } finally {
    await handle.close();
    await rm(partial, { force: true });
  }
}

async function* receive(file: PinnedFile, options: PullOptions): AsyncGenerator<Uint8Array> {
  const { hub, signal, stallMs = STALL_MS } = options;
  const stalled = new AbortController();
  const stall = setTimeout(() => {
    stalled.abort(new Error(`nothing arrived for ${stallMs / 1000} s`));
  }, stallMs);
  const dispatcher = new Agent({ factory: connectTo });
  try {
    const response = await fetch(`${hub.endpoint}/${REPOSITORY}/resolve/${REVISION}/${file.name}`, {
      dispatcher,
      signal: AbortSignal.any(signal ? [signal, stalled.signal] : [stalled.signal]),
    });
    if (!response.ok || !response.body) throw new Error(`it answered ${response.status}`);
    for await (const chunk of response.body) {
      stall.refresh();
      yield chunk;
    }
  } catch (error) {
    // An error may quote a URL, and a URL may hold a password.
    const cause = messageOf(rootCause(error)).replace(/\/\/[^/\s]*@/g, "//");
    const detail = `${file.name} could not be downloaded from ${hostOf(options)} (${cause})`;
    throw new EncoderProblem("offline", detail);
  } finally {
    clearTimeout(stall);
    await dispatcher.destroy();
  }
}

/** Asked for each host, since the hub redirects to another, which NO_PROXY may treat differently. */
function connectTo(origin: string | URL, options: object): Dispatcher {
  const proxy = getProxyForUrl(String(origin));
  return proxy ? new ProxyAgent(proxy) : new Pool(origin, options);
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}

function hostOf({ hub }: PullOptions): string {
  return (URL.canParse(hub.endpoint) && new URL(hub.endpoint).host) || "HF_ENDPOINT";
}
