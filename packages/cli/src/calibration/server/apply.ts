import { createInterface } from "node:readline";
import type { Client } from "@skillplane/client";
import type { CalibrationJob } from "@skillplane/contracts";
import { warn } from "../../terminal/output.ts";

export const YES = ["-y, --yes", "do not ask before reported words go into a version"] as const;

/** Applies the job. At a terminal, it asks before reported words go into a version. */
export async function applyJob(
  client: Client,
  job: CalibrationJob,
  { yes }: { yes?: boolean },
): Promise<CalibrationJob> {
  warn(...job.warnings);
  const keepsWords = job.status === "proposed" && job.result?.reports && !job.result.erased;
  const isAsked = keepsWords && !yes && process.stdin.isTTY && process.stderr.isTTY;
  if (!isAsked || (await agrees("Apply it? [y/N] "))) return client.applyJob({ id: job.id });
  process.exitCode = 1;
  return job;
}

async function agrees(question: string): Promise<boolean> {
  process.stderr.write(question);
  const lines = createInterface({ input: process.stdin });
  const { value: answer = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return /^y(es)?$/i.test(answer.trim());
}
