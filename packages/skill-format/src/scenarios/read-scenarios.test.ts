import { expect, test } from "vitest";
import { withExpectation } from "./expectation.ts";
import { scenarioOf } from "./identity.ts";
import { readRows } from "./read-file.ts";
import { readPackage, readPackageScenarios, readScenarios } from "./read-scenarios.ts";
import { SkillNames } from "./skill-names.ts";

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
  ["a.yaml", "skill: tea\nshould_trigger:\n- steep, please\nshould_not_trigger:\n- ale # beer\n"],
  [
    "a.yml",
    "\uFEFFtrigger_tests:\r\n  should_trigger_prompts:\r\n    - prompt: steep, please\r\n  shouldNotTriggerPrompts: [ale]\r\ngraders:\r\n  - type: text\r\n",
  ],
  ["a.yaml", "- {prompt: 'steep, please', expect: true}\n- {prompt: ale, expect: no}"],
  ["a.yaml", "cases:\n- input: steep, please\n  expect: Tea\n- input: ale\n  expect:\n"],
  ["a.yaml", "positive: ['steep, please']\nnegative: [ale]\nedge_cases:\n- prompt: chai"],
  [
    "a.yaml",
    "one:\n  inputs: {prompt: 'steep, please'}\n  expected: {should_trigger: true}\ntwo: {query: ale, should_not_trigger: true}\njudge: {prompt: Grade it}",
  ],
  [
    "a.json",
    '[{"question":"steep, please","expected_skill":"tea","ground_truth":"x"},{"question":"ale","expected_skill":null}]',
  ],
  [
    "a.json",
    '{"test_cases":[{"type":"should_trigger","prompt":"steep, please"},{"type":"should_not_trigger","prompt":"ale"},{"type":"edge_case","prompt":"chai"}]}',
  ],
  [
    "a.jsonl",
    '// routing\n{"intent":"steep, please","expected_skills":["tea"]}\n{"intent":"ale","expected_skill":"none"}',
  ],
  ["a.csv", 'question,expected_skill\n"steep, please",tea\nale,\n'],
  ["a.csv", 'question,correct_skill\n"steep, please",tea\nale,\n'],
  ["a.yaml", "- {query: 'steep, please', skill: tea}\n- {query: ale, skill: null}"],
  ["a.yaml", "- {query: 'steep, please', should_match: true}\n- {query: ale, triggers: false}"],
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
  ["a.csv", "should_trigger\ntrue", "line 2: there is no query"],
  ["a.yaml", 'should_trigger:\n  - ale\n  - "Tea" for two\n', "YAML document, from line 3"],
  ["a.yaml", "should_trigger: [a]\nshould_trigger: [b]", "repeated on line 2"],
  ["a.yaml", "a: &a {b: *a, c: *a}", "inside its own anchor"],
  ["a.yaml", "should_trigger:\n  - steep: now", "item 1 of should_trigger: there is no query"],
  ["a.csv", "query,expected_skill\nale", "fewer cells than columns on line 2"],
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

const inPackage = (path, text, naming?) => readPackageScenarios([file(path, text)], "tea", naming);
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

test.for([
  "evals/triggers.yaml",
  "eval/a.yml",
  "tests/evals/deep/a.yaml",
  "tests/triggers.yaml",
  "test/routing.yaml",
  "skill-tests.yaml",
  "trigger_tests.yaml",
  "Test-Prompts.YAML",
])("finds the scenarios in %s", (path) => {
  const text = "should_trigger: ['steep, please']\nshould_not_trigger: [ale]";

  expect(inPackage(path, text)).toEqual({ scenarios: both, problems: [] });
});

test.for([
  [
    "evals/evals.json",
    '[{"prompt":"Capital?","expected":"Paris"},{"prompt":"Sure?","expected":true}]',
  ],
  ["evals/evals.json", '[{"prompt":"a","type":"negative","expected":["x"],"forbidden":["y"]}]'],
  ["evals/evals.json", '{"evals":[{"prompt":"It should trigger, or not","assertions":["a"]},]}'],
  ["evals/evals.json", utf16('[{"prompt":"a","expected_output":"b"}]')],
  ["evals/triggers.json", '[{"prompt":"Add an SQL trigger","expected_output":"DDL"}]'],
  ["evals/triggers.json", '{"skill_name":"tea","evals":[]}'],
  ["evals/triggers.csv", "query,should_trigger\n"],
  ["evals/evals.json", '[{"prompt":"Make tea","skill":"tea"}]'],
  ["evals/trigger-results.json", '{"passed":3}'],
  ["evals/promptfoo.yaml", "prompts: [{{a}}\ntests: !include x"],
  ["evals/answers.csv", Buffer.from("question,answer\nthé?,oui", "latin1")],
  ["evals/files/a.json", `[${yes},]`],
  ["evals/results/run.json", '[{"id":1,"expected_skill":"tea","actual":"bar"}]'],
  ["tests/triggers.json", '[{"table":"users","on":"insert"}]'],
  ["triggers.yaml", "should_trigger: [ale]"],
  ["tests/fixtures/triggers.json", `[${yes}]`],
] as const)("%s is neither a scenario file nor an error: %s", ([path, text]) => {
  expect(inPackage(path, text)).toEqual({ scenarios: [], problems: [] });
});

test.for([
  ["evals/a.csv", "should_trigger\ntrue", "there is no query"],
  ["evals/a.csv", "query,should_triger\nale,true", '"should_triger" is not read'],
  ["evals/a.csv", utf16("query,should_trigger\nale,true"), "a.csv is saved as UTF-16"],
  ["evals/a.json", '[{"ask":"ale","expected_skill":"tea"}]', "there is no query"],
  ["evals/a.json", '[{"query":"ale","expected_skill_one_of":["tea"]}]', "is not read"],
  ["evals/a.json", '[{"query":"ale","skill":"bar","should_trigger":true}]', "only another skill"],
  ["evals/deep/a.yaml", "should_trigger:\n- a\n b: [", "not one valid YAML"],
  ["evals/triggers.yaml", "- {prompt: ale, esperado: deve}", "holds no scenarios"],
  ["evals/triggers.json", '{"ale": true}', "holds no scenarios"],
  ["tests/triggers.yaml", Buffer.from("should_trigger: [thé]", "latin1"), "is not UTF-8: line 1"],
] as const)("%s looks like trigger tests and is an error: %s", ([path, text, cause]) => {
  expect(inPackage(path, text).problems).toEqual([expect.stringContaining(cause)]);
});

test("a row for a sibling is a message that the skill should leave alone, unless it is fair", () => {
  const rows = [
    { question: "ale", expected_skill: "bar" },
    { question: "tea or ale", expected_skill: "bar", ambiguous_with: ["tea"] },
    { question: "steep, please", expected_skill: "bar" },
    { question: "steep, please", expected_skill: "tea" },
  ];
  const files = [file("evals/evals.json", JSON.stringify(rows))];

  expect(readPackageScenarios(files, "tea")).toEqual({ scenarios: both, problems: [] });
  expect(readPackage(files, { name: "tea" }).others[0].scenarios).toEqual(
    ["ale", "tea or ale", "steep, please"].map((message) => says(message, true, "bar")),
  );
});

test.for([
  ["chai", true],
  ["cafe:chai", true],
  ["skills/cafe/chai", true],
  ["old-name", true],
  ["bar:chai", false],
] as const)("in a skill's own file, %s names that skill: %s", ([spelling, isOwn]) => {
  const text = `skill_name: old-name\nevals:\n- {prompt: ale, expected_skill: "${spelling}"}`;
  const naming = { name: "tea", writtenName: "chai", plugin: "cafe" };

  expect(inPackage("evals/a.yaml", text, naming).scenarios).toEqual([says("ale", isOwn)]);
});

test.for([
  "tea:\n  should_trigger: [a]\nbar:\n  should_not_trigger: [a]",
  "skills:\n- {name: tea, should_trigger: [a]}\n- {skill: bar, should_not_trigger: [a]}",
  "- {query: a, should_trigger: tea, should_not_trigger: [bar]}",
  "cases:\n- {prompt: a, expect: 'cafe:tea', reject: [bar]}",
  "- {query: a, should_trigger: true, expected_skill: tea}\n- {query: a, should_trigger: false, skill: bar}",
])("a tree's file names its skills as in %j", (text) => {
  const names = new SkillNames([{ name: "tea" }, { name: "bar" }]);
  const context = { place: "tree", find: (spelling) => names.find(spelling) } as const;

  const rows = readRows(file("evals/cases.yaml", text), context);

  expect(rows.flatMap(({ stated }) => stated)).toEqual([says("a", true), says("a", false, "bar")]);
});

test("an expectation overrules what a sibling's row implies, and keeps that row", () => {
  const files = [file("evals/a.yaml", "- {question: ale, expected_skill: bar}")];

  const added = withExpectation(files, says("ale", true));

  expect(readPackageScenarios([...files, added], "tea").scenarios).toEqual([says("ale", true)]);
});

test("an expectation replaces its own opposite, but not one in another file", () => {
  const first = withExpectation([], says("ale", true));
  const second = withExpectation([withExpectation([first], both[0])], both[1]);

  expect(readScenarios(second, "tea")).toEqual(both);
  expect(() => withExpectation([file("evals/a.jsonl", no)], says("Ale", true))).toThrow(
    "evals/a.jsonl says the opposite",
  );
});
