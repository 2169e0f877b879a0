import { type CalibrationJob, jobStatus } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { connect } from "../../connection/connect.ts";
import { print, wholeNumber } from "../../terminal/output.ts";
import { describeJob, describeJobs } from "../reports/job.ts";
import { applyJob, YES } from "./apply.ts";
import { follow } from "./calibrate.ts";

export function addJobs(program: Command): void {
  const job = program.command("job").description("follow calibration jobs, and decide on them");

  job
    .command("list")
    .description("list jobs, newest first")
    .argument("[name]", "only this skill's")
    .addOption(new Option("--status <status>").choices(jobStatus.options))
    .option("--limit <count>", "the most to list", wholeNumber, 50)
    .action(async (name, options) => {
      const { jobs } = await connect().listJobs({ name, ...options });
      print({ jobs }, () => describeJobs(jobs));
    });

  job
    .command("show <id>")
    .description("show a job's progress, or its diff and counts")
    .action(async (id) => {
      show(await connect().getJob({ id }));
    });

  job
    .command("apply <id>")
    .description("make a new version of the job's candidate")
    .option(...YES)
    .action(async (id, options) => {
      const client = connect();
      show(await applyJob(client, await client.getJob({ id }), options));
    });

  job
    .command("reject <id> [reason...]")
    .description("reject the job's candidate")
    .action(async (id, words) => {
      show(await connect().reviewJob({ id, decision: "reject", notes: words.join(" ") }));
    });

  job
    .command("request-changes <id> [notes...]")
    .description("ask for another candidate, and wait for it")
    .action(async (id, words) => {
      const client = connect();
      const review = { id, decision: "request_changes", notes: words.join(" ") } as const;
      show(await follow(client, await client.reviewJob(review)));
    });

  job
    .command("cancel <id>")
    .description("cancel a job that is queued or running")
    .action(async (id) => {
      show(await connect().cancelJob({ id }));
    });
}

function show(job: CalibrationJob): void {
  print(job, () => describeJob(job));
}
