import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { confirmAtTerminal } from "../terminal/confirm.ts";
import { print, warn } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { Retrier, retryOption } from "../transfer/retrier.ts";
import { describePull, warningAboutReports } from "./describe.ts";

export function addPull(program: Command): void {
  program
    .command("pull")
    .description("write a source's accepted scenarios and calibrated triggers into its tree")
    .argument("<path>", "the folder that holds all of the source's skills")
    .requiredOption("--source <id>", "the source that owns these skills")
    .option("--dry-run", "show what would change, and write nothing")
    .option("-y, --yes", "do not ask before reported words go into the tree")
    .addOption(retryOption())
    .action(async (path, { source, dryRun = false, yes, retryFor }) => {
      const server = { client: connect(), retrier: new Retrier(retryFor), source };
      const { planPull } = await import("./plan.ts");
      const { writeEdits } = await import("./write.ts");
      const plan = await withProgress((show) => planPull(server, path, show));

      const { skills, edits } = plan;
      const isRefused = skills.some(({ status }) => status === "refused");
      const aboutReports = isRefused ? undefined : warningAboutReports(skills);
      const warnings = [...plan.warnings, ...(aboutReports ? [aboutReports] : [])];
      warn(...warnings);

      const mustAsk = aboutReports !== undefined && !yes && !dryRun;
      const isStopped = isRefused || (mustAsk && !(await confirmAtTerminal("Write them?")));
      const written = !isStopped && !dryRun && edits.length > 0;
      if (written) await writeEdits(edits);
      print({ source, skills, written, warnings }, () =>
        describePull(skills, { dryRun, isStopped }),
      );
      if (isStopped) process.exitCode = 1;
    });
}
