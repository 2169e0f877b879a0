import { expect, test } from "vitest";
import { withExpectation } from "./expectation.ts";
import { scenarioOf } from "./identity.ts";
import { readPackageScenarios, readScenarios } from "./read-scenarios.ts";

const file = (path, text) => ({ path, bytes: Buffer.from(text), executable: false });
const says = (message, shouldSelect, skill = "tea") =>
  scenarioOf(skill, { kind: "selection", message, shouldSelect, modelLabelled: false });
const yes = '{"query":"steep, please","should_trigger":true}';
const no = '{"prompt":"ale","should_trigger":false,"note":1}';
const both = [says("steep, please", true), says("ale", false)];

test.for([
  ["a.json", `[${yes},${no}]`],
  ["a.json", `\uFEFF{"skill_name":"tea","tags":["x"],"evals":[${yes},${no}]}`],
  ["a.json", '{"should_trigger":["steep, please"],"should_not_trigger":["ale"]}'],
  ["a.jsonl", `${yes}\r\n\r\n${no}\r\n${yes}`],
  ["a.jsonl", '{"query":"steep, please","expected":["tea"]}\n{"query":"ale","expected":[]}'],
  ["a.csv", 'query,should_trigger\n"steep, please",true\nale,false\n'],
  [
    "a.CSV",
    "\uFEFFTea tests;\r\n\r\nShould Trigger;Message;\r\nYES; steep, please;\r\n;;\r\n0;ale;\r\n",
  ],
  ["a.txt", "query\tshould_trigger\nsteep, please\t1\nale\t0"],
])("reads %s: %j", ([path, text]) => {
  expect(readScenarios(file(path, text), "tea")).toEqual(both);
});

test("reads render cases, and rows that name their skill", () => {
  const text =
    'skill,query,should_trigger,variables,expected\nBrew Ale,hops,y,,\n,,,"{""a"":1}",One';

  expect(readScenarios(file("a.csv", text), "tea")).toMatchObject([
    says("hops", true, "brew-ale"),
    { skill: "tea", kind: "render", variables: { a: 1 }, expected: "One" },
  ]);
});

test.for([
  ["a.csv", "query,should_trigger\nsteep, please,true", "more cells than columns on line 2"],
  ["a.csv", "query,should_trigger\nale,maybe", 'line 2: should_trigger is "maybe"'],
  ["a.csv", 'query,should_trigger\n"ale,true', "A quote is out of place"],
  ["a.csv", "ale,true", "holds no scenarios"],
  ["a.jsonl", `${yes}\n{"query":`, "Line 2 is not one whole JSON value"],
  ["a.json", `[${yes},{"query":"ale"}]`, "item 2: there is no should_trigger"],
  ["a.json", `[${no},{"query":" ALE","should_trigger":true}]`, "both true and false"],
])("refuses %s: %j", ([path, text, cause]) => {
  expect(() => readScenarios(file(path, text), "tea")).toThrow(cause);
});

test("finds a package's scenarios by shape, and reports the files that it cannot read", () => {
  const files = [
    file("evals/evals.json", '{"evals":[{"prompt":"Make tea","expected_output":"Tea"}]}'),
    file("evals/anything.json", `[${yes},${no}]`),
    file("evals/files/broken-on-purpose.json", "{"),
    file("evals/broken.json", `[${yes},]`),
    file("evals/typo.json", `[${yes},{"query":"mead","should_triger":false}]`),
    file("assets/other.json", '[{"query":"x","should_trigger":true}]'),
  ];

  expect(readPackageScenarios(files, "tea")).toEqual({
    scenarios: both,
    problems: [
      expect.stringContaining("evals/broken.json: It is not valid JSON"),
      expect.stringContaining("evals/typo.json, item 2: there is no should_trigger"),
    ],
  });
});

test("an expectation replaces its own opposite, but not one in another file", () => {
  const first = withExpectation([], says("ale", true));
  const second = withExpectation([withExpectation([first], both[0])], both[1]);

  expect(readScenarios(second, "tea")).toEqual(both);
  expect(() => withExpectation([file("evals/a.jsonl", no)], says("Ale", true))).toThrow(
    "evals/a.jsonl says the opposite",
  );
});
