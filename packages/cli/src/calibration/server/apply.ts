import type { Client } from "@skillplane/client";
import { type CalibrationJob, exactReference } from "@skillplane/contracts";
import { allItems } from "../../connection/all-items.ts";
import { confirmAtTerminal } from "../../terminal/confirm.ts";
import { describeGated } from "../../terminal/gated.ts";
import { remark, warn } from "../../terminal/output.ts";

export const YES = ["-y, --yes", "do not ask before reported words go into a version"] as const;

/** Applies the job. At a terminal, it asks before reported words go into a version. */
export async function applyJob(
  client: Client,
  job: CalibrationJob,
  { yes }: { yes?: boolean },
): Promise<CalibrationJob> {
  warn(...job.warnings);
  const keepsWords = job.status === "proposed" && job.result?.reports && !job.result.erased;
  if (!keepsWords || yes || (await confirmAtTerminal("Apply it?"))) {
    const applied = await client.applyJob({ id: job.id });
    await remarkOnGated(client, applied);
    return applied;
  }
  process.exitCode = 1;
  return job;
}

async function remarkOnGated(client: Client, { applied }: CalibrationJob): Promise<void> {
  const made = new Set(applied?.versions.map(({ name, number }) => exactReference(name, number)));
  const waiting = await allItems((page) => client.listWaiting(page), "versions");
  const own = waiting.filter(({ ref }) => made.has(ref));
  if (own.length > 0) remark(describeGated(own.map(({ ref, version }) => ({ ...version, ref }))));
}
