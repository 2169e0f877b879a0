import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** How long the work takes, in milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? Number.NaN;
}

export const median = (values: readonly number[]) => percentile(values, 0.5);

/** The median time of the work over several runs, one after another. */
export async function medianMs(runs: number, work: (run: number) => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await timed(() => work(run)));
  return median(times);
}

/** Runs per second, with this many under way at once. */
export async function perSecond(
  runs: number,
  concurrency: number,
  work: (run: number) => unknown,
): Promise<number> {
  let next = 0;
  async function worker() {
    while (next < runs) await work(next++);
  }
  const elapsed = await timed(() => Promise.all(Array.from({ length: concurrency }, worker)));
  return (runs / elapsed) * 1000;
}

/** The most memory that each process held, in megabytes, until the work ended. */
export async function peakMegabytes(pids: number[], work: Promise<unknown>): Promise<number[]> {
  const peaks = new Map<number, number>();
  async function sample() {
    const { stdout } = await promisify(execFile)("ps", ["-o", "pid=,rss=", "-p", pids.join(",")]);
    for (const [, pid, kilobytes] of stdout.matchAll(/(\d+) +(\d+)/g)) {
      peaks.set(Number(pid), Math.max(peaks.get(Number(pid)) ?? 0, Number(kilobytes) / 1024));
    }
  }
  const timer = setInterval(sample, 250);
  await work.finally(() => clearInterval(timer));
  return pids.map((pid) => Math.round(peaks.get(pid) ?? 0));
}

/** Prints a titled table, with three significant digits for fractions. */
export function report(title: string, rows: Record<string, Record<string, number | string>>): void {
  const rounded = JSON.stringify(rows, (_, value) => {
    if (typeof value !== "number") return value;
    return value >= 100 ? Math.round(value) : Number(value.toPrecision(3));
  });
  console.log(`\n${title}`);
  console.table(JSON.parse(rounded));
}
