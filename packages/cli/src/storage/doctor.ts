import { allPages, type Client } from "@skillplane/client";
import { isProblem } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect, serverUrl } from "../connection/connect.ts";
import { exampleChecks } from "../examples/advice.ts";
import { count, print } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { type BlobFindings, blobChecks, type Check, queueChecks, statusChecks } from "./checks.ts";

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("check the server's connections, settings, lag and blobs")
    .option("--no-blobs", "do not read every blob")
    .action(async ({ blobs }) => {
      const client = connect();
      const checks = [
        ...(await attempt("server", async () => [
          { name: "server", status: "ok", detail: serverUrl() },
          ...statusChecks(await client.getStatus()),
        ])),
        ...(await attempt("jobs", async () => queueChecks(await client.getJobQueue()))),
        ...(await exampleChecks(client)),
        ...(blobs ? await attempt("blobs", async () => blobChecks(await readBlobs(client))) : []),
      ];
      const ok = checks.every(({ status }) => status !== "failed");
      print({ ok, checks }, () => checks.map(describe).join("\n"));
      if (!ok) process.exitCode = 1;
    });
}

/** A part that does not answer is reported as a failed check. A refused token is thrown. */
async function attempt(name: string, run: () => Promise<Check[]>): Promise<Check[]> {
  try {
    return await run();
  } catch (error) {
    if (!isProblem(error) || error.status < 500) throw error;
    return [{ name, status: "failed", detail: error.message }];
  }
}

function readBlobs(client: Client): Promise<BlobFindings> {
  return withProgress(async (show) => {
    let checked = 0;
    const pages = await allPages(async (cursor) => {
      const page = await client.checkBlobs({ cursor });
      checked += page.checked;
      show(`Checked ${count(checked, "blob")}`);
      return page;
    });
    const damaged = pages.flatMap((page) => page.damaged);
    return { checked, damaged, missing: pages.flatMap((page) => page.missing) };
  });
}

/** Not a table, which would cut a fault's message short. */
function describe({ name, status, detail }: Check): string {
  return `${status.padEnd(9)}${name.padEnd(13)}${detail}`;
}
