// Measures one engine at one size and prints the figures as JSON. It has a process to itself, so
// that no engine pays for another's heap.
import { makeSkills, messages } from "./catalogue.ts";
import { engines } from "./selector-engines.ts";

export interface Figures {
  buildMs: number;
  /** What the index keeps, beside the skills' text. */
  megabytes: number;
  medianMs: number;
}

const TIMED_MESSAGES = 100;
const WARM_UP_MS = 2000;

function bytesInUse(): number {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const [name = "", count] = process.argv.slice(2);
const engine = engines[name];
if (!engine) throw new Error(`There is no engine named "${name}".`);

const skills = makeSkills(Number(count));
const all = messages();
const timed = all.slice(0, TIMED_MESSAGES);
const warmUp = all.slice(TIMED_MESSAGES);

const bytesBefore = bytesInUse();
const buildStart = performance.now();
const find = await engine(skills);
const buildMs = performance.now() - buildStart;
const megabytes = (bytesInUse() - bytesBefore) / 1e6;

const warmUntil = performance.now() + WARM_UP_MS;
for (const message of warmUp) if (performance.now() < warmUntil) await find(message);

const times: number[] = [];
let found = 0;
for (const message of timed) {
  const start = performance.now();
  found += await find(message);
  times.push(performance.now() - start);
}
if (found === 0) throw new Error(`${name} found none of ${skills.length} skills for any message.`);

const medianMs = times.sort((a, b) => a - b)[times.length >> 1] ?? 0;
console.log(JSON.stringify({ buildMs, megabytes, medianMs } satisfies Figures));
