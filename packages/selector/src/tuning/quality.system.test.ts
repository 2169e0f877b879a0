import { readMessages, skipWithoutShared } from "@skillplane/labelled-sets";
import { beforeEach, expect, test } from "vitest";
import { evaluateOn, split, trained } from "../testing/quality.ts";
import { sourceAfter } from "./evaluation.ts";
import { gatherEvidence } from "./evidence.ts";
import { propose } from "./proposal.ts";

beforeEach(skipWithoutShared);

test("ten messages for each of dev-tools lift Hit@1 to 77", () => {
  const { sourceWith, scenarios, rest } = split("dev-tools", 10);

  expect(evaluateOn(trained(sourceWith, scenarios), rest).hitAt1).toBeGreaterThanOrEqual(77);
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
    return evaluateOn(after, rows).hitAt1 - evaluateOn(sourceWith([]), rows).hitAt1;
  };

  expect(gain(true)).toBeGreaterThanOrEqual(14);
  expect(gain(false)).toBeGreaterThanOrEqual(-1);
});

test("training on dev-skills makes no metric worse", () => {
  const { sourceWith, scenarios, rest } = split("dev-skills", 5);
  const rows = [...rest, ...readMessages("dev-chat")];

  const before = evaluateOn(sourceWith([]), rows);
  // Whether or not it would be offered, since to change nothing passes this too easily.
  const { changes } = propose(gatherEvidence({ sourceWith, scenarios }));
  const after = evaluateOn(sourceAfter(sourceWith, changes), rows);

  for (const metric of ["hitAt1", "recallAt3", "selected"]) {
    expect(after[metric], metric).toBeGreaterThanOrEqual(before[metric]);
  }
  for (const metric of ["forbidden", "chatter"]) {
    expect(after[metric], metric).toBeLessThanOrEqual(before[metric]);
  }
});
