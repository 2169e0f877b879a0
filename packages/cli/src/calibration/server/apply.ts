import type { Client } from "@skillplane/client";
import type { CalibrationJob } from "@skillplane/contracts";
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
    if (applied.gated.length > 0) remark(describeGated(applied.gated));
    return applied;
  }
  process.exitCode = 1;
  return job;
}
