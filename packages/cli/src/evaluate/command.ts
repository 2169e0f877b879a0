import type { CalibrationOutcome } from "@skillplane/contracts";
import type { Metrics } from "@skillplane/selector";
import type { Command } from "commander";
import { count, paragraphs, print } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";
import type { EvaluationFiles } from "./evaluate.ts";

export function addEval(program: Command): void {
  program
    .command("eval")
    .description("measure selection on labelled messages, with no server")
    .requiredOption("--skills <file.jsonl>", "rows of {name, description, content?}")
    .requiredOption("--queries <file.jsonl>", "rows of {id, query, expected, forbidden?}")
    .option("--train <file.jsonl>", "first calibrate every skill on these rows")
    .action(async (files: EvaluationFiles, command: Command) => {
      const { evaluate } = await import("./evaluate.ts");
      const evaluation = await evaluate(files);
      print(command, evaluation, () =>
        paragraphs(
          evaluation.training && describeTraining(evaluation.training),
          describeMetrics(evaluation.metrics),
        ),
      );
    });
}

function describeTraining(outcome: CalibrationOutcome): string {
  if (!outcome.offered) return `Training changed nothing. ${outcome.why}`;
  return `Training changed ${count(outcome.candidate.changes.length, "skill")}.`;
}

function describeMetrics({ rows, ...metrics }: Metrics): string {
  const lines = [
    ["Hit@1", metrics.hitAt1, rows.positive, "an expected skill ranks first"],
    ["Recall@3", metrics.recallAt3, rows.positive, "one ranks in the top three"],
    ["Selected", metrics.selected, rows.positive, "one is selected"],
    ["Forbidden", metrics.forbidden, rows.forbidden, "a forbidden skill is selected"],
    ["Chatter", metrics.chatter, rows.chatter, "anything is selected where nothing should be"],
  ] as const;
  return table(
    ["METRIC", "RESULT", "ROWS", "COUNTS THE ROWS WHERE"],
    lines.flatMap(([name, percent, amount, meaning]) =>
      percent === null ? [] : [[name, `${percent.toFixed(1)}%`, amount, meaning]],
    ),
  );
}
