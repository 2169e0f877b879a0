// Runs PGlite off the main thread. Each message in is a request in PostgreSQL's wire protocol, or
// "close". The first message out is "ready", and each later one is a request's reply, or an
// Error if the database has died.
import fs from "node:fs";
import { chmod, mkdir, open, readdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";

const port = /** @type {import("node:worker_threads").MessagePort} */ (parentPort);

/** Why PostgreSQL is about to abort, from its own log. */
let panic = "PostgreSQL aborted.";

/**
 * PGlite's file system has no fsync, so a commit would not outlast a power cut, and PGlite carries
 * on after a panic. This mends both before PostgreSQL starts, so that crash recovery gains too.
 * @type {import("@electric-sql/pglite").Extension}
 */
const durability = {
  name: "durability",
  async setup(_db, options) {
    const preRun = [...options.preRun, installFsync];
    return { emscriptenOpts: { ...options, preRun, onAbort: () => die(panic) } };
  },
};

/**
 * Ends this thread on the spot. PGlite would swallow an exception and answer the next request.
 * @param {string} reason
 * @returns {never}
 */
function die(reason) {
  port.postMessage(new Error(`The embedded database has stopped. ${reason}`));
  process.exit(1);
}

/**
 * @typedef {{ nfd?: number, node: object }} OpenFile A folder has no `nfd`.
 * @typedef {{ fsync?: (file: OpenFile) => number }} FileOperations
 * @param {{ NODEFS: { stream_ops: FileOperations, realPath(node: object): string } }} module
 * @returns {void}
 */
function installFsync({ NODEFS }) {
  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    try {
      if (nfd === undefined) syncFolder(NODEFS.realPath(node));
      else fs.fsyncSync(nfd);
      return 0;
    } catch (error) {
      return die(`It could not flush to disk: ${error}`);
    }
  };
}

/**
 * @param {string} path
 * @returns {void}
 */
function syncFolder(path) {
  // Windows has no way to flush a folder.
  if (process.platform === "win32") return;
  const descriptor = fs.openSync(path, "r");
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
}

/**
 * @param {string} folder
 * @returns {Promise<PGlite>}
 */
function start(folder) {
  const settings = [
    // The default, fdatasync, does nothing in PGlite.
    "wal_sync_method=fsync",
  ];
  return PGlite.create(folder, {
    extensions: { durability },
    onStderr: (line) => {
      if (line.includes("PANIC:")) panic = line;
      return false;
    },
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
      ...settings.flatMap((setting) => ["-c", setting]),
    ],
  });
}

/**
 * Builds the database beside its place and moves it in, so that a first start that is cut short
 * leaves nothing that looks finished.
 * @param {string} folder
 * @returns {Promise<void>}
 */
async function create(folder) {
  const draft = `${folder}.tmp`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  const db = await PGlite.create(draft);
  await db.close();
  await chmod(draft, 0o700);
  await syncTree(draft);
  await rename(draft, folder);
  syncFolder(dirname(folder));
}

/**
 * @param {string} folder
 * @returns {Promise<void>}
 */
async function syncTree(folder) {
  const entries = await readdir(folder, { withFileTypes: true });
  // A few at a time lets the disk share its flushes, within any limit on open files.
  while (entries.length > 0) {
    const syncing = entries.splice(0, 16).map((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? syncTree(path) : syncFile(path);
    });
    await Promise.all(syncing);
  }
  syncFolder(folder);
}

/**
 * @param {string} path
 * @returns {Promise<void>}
 */
async function syncFile(path) {
  const file = await open(path, "r+");
  await file.sync();
  await file.close();
}

/**
 * @param {PGlite} db
 * @param {Uint8Array} request
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function answer(db, request) {
  /** @type {Uint8Array[]} */
  const parts = [];
  // The other raw methods also parse each reply, and keep the result for ever.
  await db.execProtocolRawStream(request, {
    syncToFs: false,
    onRawData: (bytes) => parts.push(bytes.slice()),
  });

  // Not Buffer.concat, whose small results share memory and so cannot be handed over.
  const reply = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    reply.set(part, offset);
    offset += part.length;
  }
  return reply;
}

const { folder } = /** @type {{ folder: string }} */ (workerData);

if (!fs.existsSync(folder)) await create(folder);
const db = await start(folder);

port.on("message", async (/** @type {Uint8Array | "close"} */ message) => {
  if (message === "close") {
    await db.close();
    process.exit(0);
  }
  const reply = await answer(db, message);
  port.postMessage(reply, [reply.buffer]);
});
port.postMessage("ready");
