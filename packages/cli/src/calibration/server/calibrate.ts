import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@skillplane/client";
import {
  type CalibrationJob,
  draftingStatus,
  isOutstanding,
  type Optimiser,
} from "@skillplane/contracts";
import { connect } from "../../connection/connect.ts";
import { count, remark } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { Retrier } from "../../transfer/retrier.ts";
import { applyJob } from "./apply.ts";

const POLL_MS = 250;

interface ServerCalibration {
  scenarios?: string;
  notes?: string;
  optimiser?: Optimiser;
  budget?: number;
  apply?: boolean;
  yes?: boolean;
  wait: boolean;
}

/** Without a name, for all skills. */
export async function calibrateOnServer(
  name: string | undefined,
  { scenarios: path, notes, optimiser, budget, apply, yes, wait }: ServerCalibration,
): Promise<CalibrationJob> {
  const client = connect();
  if (path) {
    const { readGivenFile } = await import("../../terminal/given-file.ts");
    const data = (await readGivenFile(path)).toString("base64");
    const { added } = await client.importScenarios({ name, fileName: basename(path), data });
    remark(`Added ${count(added, "scenario")} from ${path}.`);
  }

  const queued = await (name === undefined
    ? client.calibrateAll({ notes, budget, ...(optimiser === "built-in" && { optimiser }) })
    : client.calibrate({ name, notes, optimiser }));
  if (!wait) return queued;
  const job = await follow(client, queued);
  return apply && job.status === "proposed" ? applyJob(client, job, { yes }) : job;
}

/** Shows the drafting of examples, and each stage as it begins, until the round has ended. */
export async function follow(client: Client, queued: CalibrationJob): Promise<CalibrationJob> {
  remark(`Job ${queued.id} is queued. It goes on if you stop waiting.`);
  // Drafting can take an hour, and one busy moment of the server must not end the wait.
  const retrier = new Retrier();
  let job = queued;
  async function poll(): Promise<void> {
    await sleep(POLL_MS);
    job = await retrier.send(() => client.getJob({ id: queued.id }));
  }
  const isBeforeStages = (): boolean => isOutstanding(job) && job.stages.length === 0;

  while (isBeforeStages() && !job.drafting) await poll();
  if (job.drafting) {
    const { skills, budget } = job.drafting;
    remark(
      `  drafting examples for ${count(skills, "skill")}, within a budget of ${budget} tokens`,
    );
    await withProgress(async (show) => {
      while (isBeforeStages()) {
        const before = job.updatedAt;
        await poll();
        if (job.drafting && job.updatedAt !== before)
          show(`  ${draftingStatus(job.drafting, job.tokens)}`);
      }
    });
  }

  const shown = new Set<string>();
  for (;;) {
    for (const { stage } of job.stages) {
      if (!shown.has(stage)) remark(`  ${stage}`);
      shown.add(stage);
    }
    if (!isOutstanding(job)) return job;
    await poll();
  }
}
