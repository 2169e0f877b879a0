// Preloaded into the database's thread. Counts its fsync calls, and fails them when told to.
const fs = require("node:fs");
const { workerData } = require("node:worker_threads");

const { calls, failing } = workerData;
const { fsyncSync } = fs;

fs.fsyncSync = (descriptor) => {
  if (Atomics.load(failing, 0)) throw new Error("EIO: the disk has failed");
  Atomics.add(calls, 0, 1);
  fsyncSync(descriptor);
};
