import { sharedPath } from "@skillplane/labelled-sets";
import { launch } from "../support/processes.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";
import { peakMegabytes, report } from "./measure.ts";
import { withTree } from "./tree.ts";

/** `skillplane import` into a fresh embedded server, which also indexes what comes in. */
export async function benchImport(): Promise<void> {
  const real = await importOnce(sharedPath("skills"));
  const thousand = await withTree(1_000, importOnce);
  const tenThousand = await withTree(10_000, importOnce);
  report("Import, embedded", {
    "the real skills": real,
    "1,000 skills": thousand,
    "10,000 skills": { ...tenThousand, "÷ 1,000 skills": tenThousand.seconds / thousand.seconds },
  });
}

async function importOnce(path: string) {
  const system = await startEmbedded();
  try {
    const { env } = await createTenant(system.address);
    const start = performance.now();
    const { child, finished } = launch(["import", path], { env });
    const [server, cli] = await peakMegabytes([system.server().child.pid, child.pid], finished);
    const seconds = (performance.now() - start) / 1000;

    const { code, stdout, stderr } = await finished;
    if (code !== 0) throw new Error(`The import failed:\n${stderr}${stdout.slice(-2000)}`);
    return { seconds, "server (MB)": server, "CLI (MB)": cli };
  } finally {
    await system.stop();
  }
}
