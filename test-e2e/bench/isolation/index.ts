import { setTimeout as sleep } from "node:timers/promises";
import { startEmbedded, startRealStack } from "../../support/systems.ts";
import { createTenant, type Tenant } from "../../support/tenant.ts";
import { messages } from "../catalogue.ts";
import { median, percentile, perSecond, report } from "../measure.ts";
import { fill } from "../tree.ts";
import { type Case, cases } from "./cases.ts";
import { send } from "./http.ts";

const SKILLS = 300;
const WARM_UP = 2000;
const PER_SECOND = 100;
const SECONDS = Number(process.env.BENCH_SECONDS ?? 4);
/** For the projections and the impact check that a case's writes set off. */
const SETTLE_MS = 2000;

interface Timings {
  times: number[];
  /** The status or the connection's error code of each selection that failed. */
  failures: string[];
}

/** One tenant's selections over HTTP, alone and then beside each of another's heavy requests. */
export async function benchIsolation(): Promise<void> {
  const names = process.env.BENCH_CASES?.split(",") ?? Object.keys(cases);
  if (names.some((name) => !(name in cases))) {
    throw new Error(`BENCH_CASES takes some of ${Object.keys(cases).join(",")}.`);
  }
  const isReal = process.env.BENCH_STACK === "real";
  const system = await (isReal ? startRealStack() : startEmbedded());
  try {
    const bystander = await createTenant(system.address);
    await fill(bystander, SKILLS);
    const bodies = messages().map((message) => JSON.stringify({ message }));
    const select = (run: number) => send(bystander, "POST /select", bodies[run % bodies.length]);
    await perSecond(WARM_UP, 4, select);
    await sleep(SETTLE_MS);

    // The better of two, since a disturbed one would flatter every ratio.
    const periods = [];
    for (let run = 0; run < 2; run++)
      periods.push(await selectDuring(select, sleep(SECONDS * 1000)));
    const [idle] = periods.sort((a, b) => percentile(a.times, 0.99) - percentile(b.times, 0.99));
    const idleP99 = percentile(idle.times, 0.99);
    const rows = { idle: rowOf(idle, idleP99) };
    for (const name of names) {
      const { timings, outcomes } = await runCase(
        cases[name],
        await createTenant(system.address),
        select,
      );
      rows[name] = { ...rowOf(timings, idleP99), "its own answers": outcomes };
    }
    const where = isReal ? "a process for each service" : "one embedded process";
    report(
      `${PER_SECOND} selections a second from words, beside another tenant, on ${where}`,
      rows,
    );
  } finally {
    await system.stop();
  }
}

/** Sends the heavy request again and again, one at a time, for the period or as often as it asks. */
async function runCase(heavy: Case, tenant: Tenant, select: (run: number) => Promise<number>) {
  const attempt = await heavy.prepare(tenant);
  await sleep(SETTLE_MS);
  const counts = new Map<number, number>();
  async function repeat() {
    const end = performance.now() + SECONDS * 1000;
    for (let run = 0; heavy.runs ? run < heavy.runs : performance.now() < end; run++) {
      const status = await attempt(run);
      counts.set(status, (counts.get(status) ?? 0) + 1);
    }
  }
  const timings = await selectDuring(select, repeat());
  return {
    timings,
    outcomes: [...counts].map(([status, count]) => `${count} × ${status}`).join(", "),
  };
}

/** By the clock, however late the answers are, or a long stall would count as one slow selection. */
async function selectDuring(select: (run: number) => Promise<number>, work: Promise<unknown>) {
  const timings: Timings = { times: [], failures: [] };
  async function ask(run: number) {
    const started = performance.now();
    const outcome = await select(run).catch((error) => error.code);
    timings.times.push(performance.now() - started);
    if (outcome !== 200) timings.failures.push(String(outcome));
  }
  const asked: Promise<void>[] = [];
  const timer = setInterval(() => asked.push(ask(asked.length)), 1000 / PER_SECOND);
  await work.finally(() => clearInterval(timer));
  await Promise.all(asked);
  return timings;
}

function rowOf({ times, failures }: Timings, idleP99: number) {
  const p99 = percentile(times, 0.99);
  return {
    selections: times.length,
    failed: [failures.length, ...new Set(failures)].join(" "),
    "median (ms)": median(times),
    "p99 (ms)": p99,
    "over idle": p99 / idleP99,
    "most (ms)": Math.max(...times),
  };
}
