import { readMessages, readSkills, splitExamples } from "@skillplane/labelled-sets";
import { scenarioOf } from "@skillplane/skill-format";
import { measure } from "../evaluation/measure.ts";
import { runQuery } from "../evaluation/run-query.ts";
import { localSource, localSources, plainSkill } from "../planning/local.ts";
import { calibrate } from "../tuning/calibrate.ts";
import { sourceAfter } from "../tuning/evaluation.ts";
import { gatherEvidence } from "../tuning/evidence.ts";

/** Each skill's first messages are its scenarios, and the other rows are the test. */
export function split(set, first) {
  const { examples, rest } = splitExamples(readMessages(set), first);
  const scenarios = [...examples].flatMap(([skill, messages]) =>
    messages.map((message) =>
      scenarioOf(skill, { kind: "selection", message, shouldSelect: true }),
    ),
  );
  const skills = readSkills(set).map(plainSkill);
  return { skills, sourceWith: localSources(skills), scenarios, rest };
}

export function trained(sourceWith, scenarios) {
  return sourceAfter(
    sourceWith,
    calibrate(gatherEvidence({ sourceWith, scenarios })).candidate.changes,
  );
}

export function evaluateOn(source, rows) {
  const results = rows.map(({ id, query: message }) => runQuery(source, id, { message }));
  return measure(rows, results);
}

export function evaluate(skills, rows) {
  return evaluateOn(localSource(skills.map(plainSkill)), rows);
}
