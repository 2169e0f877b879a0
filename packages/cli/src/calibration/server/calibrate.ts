import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@skillplane/client";
import { type CalibrationJob, isOutstanding, type Optimiser } from "@skillplane/contracts";
import { connect } from "../../connection/connect.ts";
import { count, remark } from "../../terminal/output.ts";
import { applyJob } from "./apply.ts";

const POLL_MS = 250;

interface ServerCalibration {
  scenarios?: string;
  notes?: string;
  optimiser?: Optimiser;
  apply?: boolean;
  yes?: boolean;
  wait: boolean;
}

/** Without a name, for all skills that have scenarios. */
export async function calibrateOnServer(
  name: string | undefined,
  { scenarios: path, notes, optimiser, apply, yes, wait }: ServerCalibration,
): Promise<CalibrationJob> {
  const client = connect();
  if (path) {
    const { readGivenFile } = await import("../../terminal/given-file.ts");
    const data = (await readGivenFile(path)).toString("base64");
    const { added } = await client.importScenarios({ name, fileName: basename(path), data });
    remark(`Added ${count(added, "scenario")} from ${path}.`);
  }

  const queued = await (name === undefined
    ? client.calibrateAll({ notes })
    : client.calibrate({ name, notes, optimiser }));
  if (!wait) return queued;
  const job = await follow(client, queued);
  return apply && job.status === "proposed" ? applyJob(client, job, { yes }) : job;
}

/** Shows each stage as it begins, until the round has ended. */
export async function follow(client: Client, queued: CalibrationJob): Promise<CalibrationJob> {
  remark(`Job ${queued.id} is queued. It goes on if you stop waiting.`);
  const shown = new Set<string>();
  let job = queued;
  while (isOutstanding(job)) {
    await sleep(POLL_MS);
    job = await client.getJob({ id: job.id });
    for (const { stage } of job.stages) {
      if (!shown.has(stage)) remark(`  ${stage}`);
      shown.add(stage);
    }
  }
  return job;
}
