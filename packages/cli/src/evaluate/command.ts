import type { CalibrationOutcome } from "@skillplane/contracts";
import type { Metrics } from "@skillplane/selector";
import type { Command } from "commander";
import { fraction } from "../select/options.ts";
import { count, paragraphs, print } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

export function addEval(program: Command): void {
  program
    .command("eval")
    .description("measure selection on labelled messages, with no server")
    .requiredOption("--skills <file.jsonl>", "rows of {name, description, content?, examples?}")
    .requiredOption(
      "--queries <file.jsonl>",
      "rows of {id, query, expected, fair?, forbidden?, style?}",
    )
    .option("--train <file.jsonl>", "first calibrate every skill on these rows")
    .option("--min-confidence <0..1>", "the confidence at which a skill loads", fraction)
    .action(async (options) => {
      const { evaluate } = await import("./evaluate.ts");
      const evaluation = await evaluate(options);
      print(evaluation, () =>
        paragraphs(
          evaluation.training && describeTraining(evaluation.training),
          describeMetrics(evaluation.metrics),
          describeStyles(evaluation.metrics),
          `Scorer: ${evaluation.scorer}`,
        ),
      );
    });
}

function describeTraining(outcome: CalibrationOutcome): string {
  if (!outcome.offered) return `Training changed nothing. ${outcome.why}`;
  return `Training changed ${count(outcome.candidate.changes.length, "skill")}.`;
}

const MEASURES = [
  ["Hit@1", "hitAt1", "positive", "an expected skill ranks first"],
  ["Recall@3", "recallAt3", "positive", "one ranks in the top three"],
  ["Loaded", "loaded", "positive", "one is loaded"],
  ["Served", "served", "positive", "one is loaded or in the shortlist"],
  ["Precision", "precision", undefined, "loaded skills that are expected or fair"],
  ["Forbidden", "forbidden", "forbidden", "a forbidden skill is loaded"],
  ["Wrong", "wrong", "chatter", "none is needed, and one that is not fair is loaded"],
  ["Offered", "offered", "chatter", "none is needed, and any is loaded or in the shortlist"],
] as const;

function describeMetrics(metrics: Metrics): string {
  return table(
    ["METRIC", "RESULT", "ROWS", "COUNTS"],
    MEASURES.filter(([, key]) => metrics[key] !== null).map(([name, key, rows, meaning]) => [
      name,
      percent(metrics[key]),
      rows ? metrics.rows[rows] : "",
      meaning,
    ]),
  );
}

function describeStyles(metrics: Metrics): string | false {
  const styles = Object.entries(metrics.byStyle);
  const shown = MEASURES.filter(([, key]) => metrics[key] !== null);
  const rows = styles.map(([style, own]) => [
    style,
    own.rows.total,
    ...shown.map(([, key]) => percent(own[key])),
  ]);
  return (
    rows.length > 0 && table(["STYLE", "ROWS", ...shown.map(([name]) => name.toUpperCase())], rows)
  );
}

function percent(value: number | null): string {
  return value === null ? "" : `${value.toFixed(1)}%`;
}
