import { type CalibrationJob, type JobStatus, jobStatus } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { connect } from "../../connection/connect.ts";
import { print, wholeNumber } from "../../terminal/output.ts";
import { describeJob, describeJobs } from "../reports/job.ts";
import { applyJob, YES } from "./apply.ts";
import { follow } from "./calibrate.ts";

interface ListOptions {
  status?: JobStatus;
  limit: number;
}

export function addJobs(program: Command): void {
  const job = program.command("job").description("follow calibration jobs, and decide on them");

  job
    .command("list")
    .description("list jobs, newest first")
    .argument("[name]", "only this skill's")
    .addOption(new Option("--status <status>").choices(jobStatus.options))
    .option("--limit <count>", "the most to list", wholeNumber, 50)
    .action(async (name: string | undefined, options: ListOptions, command: Command) => {
      const { jobs } = await (await connect()).listJobs({ name, ...options });
      print(command, { jobs }, () => describeJobs(jobs));
    });

  job
    .command("show <id>")
    .description("show a job's progress, or its diff and counts")
    .action(async (id: string, _: object, command: Command) => {
      show(command, await (await connect()).getJob({ id }));
    });

  job
    .command("apply <id>")
    .description("make a new version of the job's candidate")
    .option(...YES)
    .action(async (id: string, options: { yes?: boolean }, command: Command) => {
      const client = await connect();
      show(command, await applyJob(client, await client.getJob({ id }), options));
    });

  job
    .command("reject <id> [reason...]")
    .description("reject the job's candidate")
    .action(async (id: string, words: string[], _: object, command: Command) => {
      const client = await connect();
      show(command, await client.reviewJob({ id, decision: "reject", notes: words.join(" ") }));
    });

  job
    .command("request-changes <id> <notes...>")
    .description("ask for another candidate, and wait for it")
    .action(async (id: string, words: string[], _: object, command: Command) => {
      const client = await connect();
      const review = { id, decision: "request_changes", notes: words.join(" ") } as const;
      show(command, await follow(client, await client.reviewJob(review)));
    });

  job
    .command("cancel <id>")
    .description("cancel a job that is queued or running")
    .action(async (id: string, _: object, command: Command) => {
      show(command, await (await connect()).cancelJob({ id }));
    });
}

function show(command: Command, job: CalibrationJob): void {
  print(command, job, () => describeJob(job));
}
