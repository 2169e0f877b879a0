import type { Client } from "@skillplane/client";
import { isProblem } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect, serverUrl } from "../connection/connect.ts";
import { count, print } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { type BlobFindings, blobChecks, type Check, queueChecks, statusChecks } from "./checks.ts";

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("check the server's connections, settings, lag and blobs")
    .option("--no-blobs", "do not read every blob")
    .action(async ({ blobs }: { blobs: boolean }, command: Command) => {
      const client = await connect();
      const checks = [
        ...(await attempt("server", async () => [
          { name: "server", status: "ok", detail: serverUrl() },
          ...statusChecks(await client.getStatus()),
        ])),
        ...(await attempt("jobs", async () => queueChecks(await client.getJobQueue()))),
        ...(blobs ? await attempt("blobs", async () => blobChecks(await readBlobs(client))) : []),
      ];
      const ok = checks.every(({ status }) => status !== "failed");
      print(command, { ok, checks }, () => checks.map(describe).join("\n"));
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
    const findings: BlobFindings = { checked: 0, damaged: [], missing: [] };
    let cursor: string | undefined;
    do {
      const page = await client.checkBlobs({ cursor });
      findings.checked += page.checked;
      findings.damaged = findings.damaged.concat(page.damaged);
      findings.missing = findings.missing.concat(page.missing);
      show(`Checked ${count(findings.checked, "blob")}`);
      cursor = page.nextCursor;
    } while (cursor);
    return findings;
  });
}

/** Not a table, which would cut a fault's message short. */
function describe({ name, status, detail }: Check): string {
  return `${status.padEnd(9)}${name.padEnd(13)}${detail}`;
}
