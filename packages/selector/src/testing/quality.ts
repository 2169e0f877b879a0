import { readMessages, readSkills } from "@skillplane/labelled-sets";
import { scenarioOf } from "@skillplane/skill-format";
import { measure } from "../evaluation/measure.ts";
import { runQuery } from "../evaluation/run-query.ts";
import { localSource, localSources, plainSkill } from "../planning/local.ts";
import { calibrate } from "../tuning/calibrate.ts";
import { sourceAfter } from "../tuning/evaluation.ts";

/** Each skill's first messages are its scenarios, and the other rows are the test. */
export function split(set, first) {
  const counts = new Map();
  const scenarios = [];
  const rest = [];
  for (const row of readMessages(set)) {
    const [skill] = row.expected;
    counts.set(skill, (counts.get(skill) ?? 0) + 1);
    if (!skill || counts.get(skill) > first) rest.push(row);
    else
      scenarios.push(
        scenarioOf(skill, { kind: "selection", message: row.query, shouldSelect: true }),
      );
  }
  const skills = readSkills(set).map(plainSkill);
  return { skills, sourceWith: localSources(skills), scenarios, rest };
}

export function trained(sourceWith, scenarios) {
  return sourceAfter(sourceWith, calibrate({ sourceWith, scenarios }).candidate.changes);
}

export function evaluateOn(source, rows) {
  const results = rows.map(({ id, query: message }) => runQuery(source, id, { message }));
  return measure(rows, results);
}

export function evaluate(skills, rows) {
  return evaluateOn(localSource(skills.map(plainSkill)), rows);
}
