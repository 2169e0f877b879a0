import { scenarioOf } from "@skillplane/skill-format";
import { beforeEach, expect, test } from "vitest";
import { measure } from "../evaluation/measure.ts";
import { runQuery } from "../evaluation/run-query.ts";
import { localSources, plainSkill } from "../planning/local.ts";
import { devQueries, devSkills, needRealInputs } from "../testing/real-inputs.ts";
import { calibrate } from "./calibrate.ts";
import { sourceAfter } from "./evaluation.ts";
import { gatherEvidence } from "./evidence.ts";
import { propose } from "./proposal.ts";

beforeEach(needRealInputs);

/** Each skill's first messages are its scenarios, and the other rows are the test. */
function split(set, first) {
  const counts = new Map();
  const scenarios = [];
  const rest = [];
  for (const row of devQueries(set)) {
    const [skill] = row.expected;
    counts.set(skill, (counts.get(skill) ?? 0) + 1);
    if (!skill || counts.get(skill) > first) rest.push(row);
    else
      scenarios.push(
        scenarioOf(skill, { kind: "selection", message: row.query, shouldSelect: true }),
      );
  }
  const skills = devSkills(set).map((skill) => plainSkill(skill));
  return { skills, sourceWith: localSources(skills), scenarios, rest };
}

function trained(sourceWith, scenarios) {
  return sourceAfter(sourceWith, calibrate({ sourceWith, scenarios }).candidate.changes);
}

function evaluate(source, rows) {
  const results = rows.map(({ id, query: message }) => runQuery(source, id, { message }));
  return measure(rows, results);
}

test("ten messages for each of dev-tools lift Hit@1 to 77", () => {
  const { sourceWith, scenarios, rest } = split("dev-tools", 10);

  expect(evaluate(trained(sourceWith, scenarios), rest).hitAt1).toBeGreaterThanOrEqual(77);
});

test("training half of dev-tools costs the other half little", () => {
  const { skills, sourceWith, scenarios, rest } = split("dev-tools", 10);
  const half = new Set(skills.filter((_, index) => index % 2 === 0).map(({ name }) => name));
  const after = trained(
    sourceWith,
    scenarios.filter(({ skill }) => half.has(skill)),
  );
  const gain = (isTrained) => {
    const rows = rest.filter(({ expected }) => half.has(expected[0]) === isTrained);
    return evaluate(after, rows).hitAt1 - evaluate(sourceWith([]), rows).hitAt1;
  };

  expect(gain(true)).toBeGreaterThanOrEqual(14);
  expect(gain(false)).toBeGreaterThanOrEqual(-3);
});

test("training on dev-skills makes no metric worse", () => {
  const { sourceWith, scenarios, rest } = split("dev-skills", 5);
  const rows = [...rest, ...devQueries("dev-chat")];

  const before = evaluate(sourceWith([]), rows);
  // Whether or not it would be offered, since to change nothing passes this too easily.
  const { changes } = propose(gatherEvidence({ sourceWith, scenarios }));
  const after = evaluate(sourceAfter(sourceWith, changes), rows);

  for (const metric of ["hitAt1", "recallAt3", "selected"]) {
    expect(after[metric], metric).toBeGreaterThanOrEqual(before[metric]);
  }
  for (const metric of ["forbidden", "chatter"]) {
    expect(after[metric], metric).toBeLessThanOrEqual(before[metric]);
  }
});
