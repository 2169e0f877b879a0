import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { engines, OURS } from "./selector-engines.ts";
import type { Figures } from "./selector-run.ts";

const SIZES = [100, 1_000, 10_000];
const RUNNER = fileURLToPath(new URL("selector-run.ts", import.meta.url));
const NODE_OPTIONS = ["--import", "tsx", "--expose-gc", "--max-old-space-size=8192"];

/** A whole selection, with its reasons and prompt, beside a bare search in each peer. */
export async function benchSelector(): Promise<void> {
  for (const size of SIZES) {
    const ours = await run(OURS, size);
    const rows = { [OURS]: row(ours, ours) };
    for (const peer of Object.keys(engines).filter((name) => name !== OURS)) {
      Object.assign(rows, { [peer]: row(await run(peer, size), ours) });
    }
    console.log(`\nSelection in process, ${size.toLocaleString("en")} skills`);
    console.table(rows);
  }
}

async function run(engine: string, size: number): Promise<Figures> {
  const command = [...NODE_OPTIONS, RUNNER, engine, String(size)];
  const { stdout } = await promisify(execFile)(process.execPath, command);
  return JSON.parse(stdout);
}

function row({ buildMs, megabytes, medianMs }: Figures, ours: Figures): Record<string, number> {
  return {
    "build (ms)": Math.round(buildMs),
    "memory (MB)": Math.round(megabytes),
    "median (ms)": Number(medianMs.toFixed(3)),
    "median ÷ ours": Number((medianMs / ours.medianMs).toFixed(1)),
  };
}
