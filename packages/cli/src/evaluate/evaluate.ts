import { type CalibrationOutcome, Problem, skillName, userMessage } from "@skillplane/contracts";
import {
  type LoadedSkill,
  localSource,
  type Metrics,
  measure,
  messageTexts,
  plainSkill,
  type QueryResult,
  runQuery,
  skillTexts,
  sourceAfter,
} from "@skillplane/selector";
import { summarize } from "@skillplane/skill-format";
import { z } from "zod";
import { optimiseLocally } from "../calibration/local/optimise.ts";
import { scoringOf } from "../encoder/scoring.ts";
import { warn } from "../terminal/output.ts";
import { readJsonLines } from "./json-lines.ts";
import { queryRow, readQueries } from "./queries.ts";
import { trainingScenarios } from "./train.ts";

const skillRow = z.object({
  name: skillName,
  description: z.string(),
  content: z.string().nullish(),
  examples: z.array(userMessage).nullish(),
});

interface EvaluationOptions {
  skills: string;
  queries: string;
  train?: string;
  minConfidence?: number;
}

export interface Evaluation {
  /** With `train`, what the optimiser made of it. */
  training?: CalibrationOutcome;
  scorer: string;
  metrics: Metrics;
  results: QueryResult[];
}

/** Runs labelled messages through the selector that the server uses, with its defaults. */
export async function evaluate(options: EvaluationOptions): Promise<Evaluation> {
  const skills = await readJsonLines(options.skills, skillRow);
  const queries = await readQueries(options.queries, queryRow);
  const names = distinct(skills, "name", options.skills);
  distinct(queries, "id", options.queries);
  const labelled = options.train
    ? await readQueries(options.train, queryRow.omit({ id: true }))
    : [];
  const unknown = [...queries, ...labelled]
    .flatMap(({ expected }) => expected)
    .find((name) => !names.has(name));
  if (unknown) warn(`"${unknown}" is expected, but is not in ${options.skills}.`);

  const catalogue = skills.map(skillOf);
  const { vectors, scorer } = await scoringOf([
    ...catalogue.flatMap(skillTexts),
    ...queries.flatMap(({ query: message, attachments }) => messageTexts({ message, attachments })),
    ...labelled.flatMap(({ query: message }) => messageTexts({ message })),
  ]);
  let source = localSource(catalogue, vectors);
  let training: CalibrationOutcome | undefined;
  if (options.train) {
    const scenarios = trainingScenarios(source, labelled);
    const { outcome, sourceWith } = await optimiseLocally(catalogue, vectors, { scenarios });
    training = outcome;
    source = sourceAfter(sourceWith, outcome.offered ? outcome.candidate.changes : []);
  }
  const { minConfidence } = options;
  const results = queries.map(({ id, query: message, attachments }) =>
    runQuery(source, id, { message, attachments, minConfidence }),
  );
  return { scorer, metrics: measure(queries, results), results, training };
}

function skillOf({ name, description, content, examples }: z.infer<typeof skillRow>): LoadedSkill {
  return plainSkill({
    name,
    summary: summarize(description),
    content: content ?? "",
    triggers: { examples: examples ?? [], counterExamples: [], phrases: [] },
  });
}

function distinct<Key extends string>(
  rows: Record<Key, string>[],
  key: Key,
  path: string,
): Set<string> {
  const values = new Set<string>();
  for (const { [key]: value } of rows) {
    if (values.has(value)) {
      throw new Problem("invalid_input", `${path} uses the ${key} "${value}" twice.`);
    }
    values.add(value);
  }
  return values;
}
