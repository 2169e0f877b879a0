import { type CalibrationOutcome, Problem, skillName, userMessage } from "@skillplane/contracts";
import {
  localSources,
  type Metrics,
  measure,
  plainSkill,
  planSelection,
  type QueryResult,
  sourceAfter,
} from "@skillplane/selector";
import { summarize } from "@skillplane/skill-format";
import { z } from "zod";
import { remark } from "../terminal/output.ts";
import { readJsonLines } from "./json-lines.ts";
import { train } from "./train.ts";

const RANKED = 10;

const skillRow = z.object({
  name: skillName,
  description: z.string(),
  content: z.string().nullish(),
});

const queryRow = z.object({
  id: z.union([z.string(), z.number().transform(String)]),
  query: userMessage,
  expected: z.array(skillName).default([]),
  forbidden: z.array(skillName).optional(),
});

export interface EvaluationFiles {
  skills: string;
  queries: string;
  train?: string;
}

export interface Evaluation {
  /** With `train`, what the optimiser made of it. */
  training?: CalibrationOutcome | undefined;
  metrics: Metrics;
  results: QueryResult[];
}

/** Runs labelled messages through the selector that the server uses, with its defaults. */
export async function evaluate(files: EvaluationFiles): Promise<Evaluation> {
  const skills = await readJsonLines(files.skills, skillRow);
  const queries = await readJsonLines(files.queries, queryRow);
  const names = distinct(skills, "name", files.skills);
  distinct(queries, "id", files.queries);
  const lessons = files.train ? await readJsonLines(files.train, queryRow.omit({ id: true })) : [];
  const unknown = [...queries, ...lessons]
    .flatMap(({ expected }) => expected)
    .find((name) => !names.has(name));
  if (unknown) remark(`warning: "${unknown}" is expected, but is not in ${files.skills}.`);

  const sourceWith = localSources(
    skills.map(({ name, description, content }) =>
      plainSkill({ name, summary: summarize(description), content: content ?? "" }),
    ),
  );
  const training = files.train ? train(sourceWith, lessons) : undefined;
  const source = sourceAfter(sourceWith, training?.offered ? training.candidate.changes : []);
  const results = queries.map(({ id, query: message }) => {
    const { selected } = planSelection(source, { message }).plan;
    const ranked = source.view.rank(message).top(RANKED);
    return {
      id,
      selected: selected.map(({ name }) => name),
      ranked: ranked.map(({ skill }) => skill.name),
    };
  });
  return { metrics: measure(queries, results), results, training };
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
