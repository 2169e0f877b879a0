import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { peakMegabytes, percentile, report } from "../measure.ts";
import type { Scene } from "./scene.ts";

const TIMES_CAPACITY = 10;
const PERIODS = 4;
const SECONDS = Number(process.env.BENCH_SECONDS ?? 60);

/** Requests come by the clock, however late the answers are, as they do from many users. */
export async function measureOverload(scene: Scene, capacity: number): Promise<void> {
  const { pid } = scene.system.services.selection.child;
  const encoderPid = Number(execFileSync("pgrep", ["-P", String(pid)]));
  const perSecond = TIMES_CAPACITY * capacity;
  const periods = [];
  const answers: Promise<void>[] = [];

  async function sendFor(milliseconds: number, outcomes: Outcomes) {
    const start = performance.now();
    for (let elapsed = 0; elapsed < milliseconds; elapsed = performance.now() - start) {
      for (; outcomes.sent < (elapsed * perSecond) / 1000; outcomes.sent++) {
        answers.push(ask(scene, scene.messages[answers.length % scene.messages.length], outcomes));
      }
      await sleep(1);
    }
  }

  for (let period = 0; period < PERIODS; period++) {
    const outcomes: Outcomes = { sent: 0, failed: 0, hybrid: 0, times: [] };
    const peaks = await peakMegabytes(
      [pid, encoderPid],
      sendFor((SECONDS * 1000) / PERIODS, outcomes),
    );
    periods.push({ outcomes, peaks });
  }
  await Promise.all(answers);

  const rows = periods.map(({ outcomes: { times, ...counts }, peaks }, period) => [
    `quarter ${period + 1}`,
    {
      ...counts,
      "p99 (ms)": percentile(times, 0.99),
      "selection (MB)": peaks[0],
      "encoder (MB)": peaks[1],
    },
  ]);
  report(
    `${Math.round(perSecond)} requests a second for ${SECONDS} s: ${TIMES_CAPACITY} times the encoder's capacity`,
    Object.fromEntries(rows),
  );
}

interface Outcomes {
  sent: number;
  failed: number;
  hybrid: number;
  times: number[];
}

async function ask({ overNats }: Scene, message: string, outcomes: Outcomes): Promise<void> {
  const start = performance.now();
  try {
    if ((await overNats.select({ message })).scorer.startsWith("hybrid")) outcomes.hybrid++;
    outcomes.times.push(performance.now() - start);
  } catch {
    outcomes.failed++;
  }
}
