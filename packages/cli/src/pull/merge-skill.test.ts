import { triggers } from "@skillplane/contracts";
import {
  differsOnlyInTriggers,
  holdsOnlyPulledScenarios,
  isScenarioFile,
  labelOf,
  readPackageScenarios,
  scenarioOf,
} from "@skillplane/skill-format";
import { describe, expect, test } from "vitest";
import { mergeSkill } from "./merge-skill.ts";

const YAML = "agents/skillplane.yaml";
const EXPECTATIONS = "evals/expectations.jsonl";
const owner = { name: "knots" };

const filesOf = (texts: Record<string, string>) =>
  Object.entries({ "SKILL.md": "---\nname: knots\ndescription: Knots.\n---\nTie.", ...texts }).map(
    ([path, text]) => ({ path, bytes: Buffer.from(text), executable: false }),
  );
const textAt = (files, path: string) => {
  const file = files.find((one) => one.path === path);
  return file && Buffer.from(file.bytes).toString();
};
const should = (message: string, shouldSelect = true, more = {}) =>
  scenarioOf("knots", { kind: "selection", message, shouldSelect, modelLabelled: false, ...more });
const line = (query: string, label = true) =>
  `${JSON.stringify({ query, should_trigger: label })}\n`;

/** A server that synced these files, and whose scenarios were then added to and removed. */
function server(synced, { added = [], removed = [], names = ["knots"] } = {}) {
  const packaged = readPackageScenarios(filesOf(synced), "knots").scenarios;
  const removedIds = removed.map((message) => should(message).id);
  const byId = new Map([...packaged, ...added].map((one) => [one.id, one]));
  const scenarios = { names, added: added.map(labelOf), removed: removedIds };
  return {
    scenarios: [...byId.values()].filter(({ id }) => !removedIds.includes(id)),
    edits: {
      current: null,
      scenarios: { ...scenarios, synced: packaged.map(labelOf), inherited: false },
    },
  };
}

function isOnlyPulled(tree, synced, { edits }, inherited = {}) {
  const evals = (files) => files.filter(isScenarioFile);
  const files = {
    tree: evals(tree),
    synced: evals(filesOf(synced)),
    inherited: { files: evals(filesOf(inherited)), naming: undefined },
  };
  return holdsOnlyPulledScenarios(files, owner, edits.scenarios);
}

describe("scenarios", () => {
  const row = (query: string, label: boolean) =>
    `{"query": "${query}", "should_trigger": ${label}}`;
  const [a, b, c] = [row("a", true), row("true, [b]", true), row("c", true)];
  const flipped = row("true, [b]", false);

  test.for([
    [
      "a.json",
      `\uFEFF[\r\n  ${a},\r\n  ${b},\r\n  ${c}\r\n]\r\n`,
      `\uFEFF[\r\n  ${flipped},\r\n  ${c}\r\n]\r\n`,
    ],
    [
      "a.json",
      `{"tags": ["x"], "evals": [${c}, ${b}, ${a}]}`,
      `{"tags": ["x"], "evals": [${c}, ${flipped}]}`,
    ],
    ["a.jsonl", `${a}\n\n${b}\n${c}`, `\n${flipped}\n${c}`],
    [
      "a.csv",
      'Title\r\nquery,should_trigger,note\r\na,Yes,"two\r\nlines"\r\n"true, [b]",Yes,no\r\n',
      'Title\r\nquery,should_trigger,note\r\n"true, [b]",No,no\r\n',
    ],
    [
      "a.yaml",
      "# Knots\r\ntests:\r\n  - prompt: a\r\n    should_trigger: yes # sure\r\n    note:\r\n  # Second\r\n  - prompt: 'true, [b]'\r\n    should_trigger: yes\r\n",
      "# Knots\r\ntests:\r\n  # Second\r\n  - prompt: 'true, [b]'\r\n    should_trigger: no\r\n",
    ],
    [
      "a.yaml",
      "- question: 'true, [b]'\n  expected_skill: knots\n  ground_truth: x\n-\n  expected_skill: knots\n  question: |-\n    a\n",
      "- question: 'true, [b]'\n  expected_skill: null\n  ground_truth: x\n",
    ],
    [
      "a.yaml",
      "x: [{query: a, type: should_trigger}, {query: 'true, [b]', type: should_trigger}]",
      "x: [{query: 'true, [b]', type: should_not_trigger}]",
    ],
    [
      "a.json",
      `{"x": {"y": [{"cases": [${a}, {"question": "true, [b]", "expected_skills": ["knots"]}]}]}}`,
      '{"x": {"y": [{"cases": [{"question": "true, [b]", "expected_skills": []}]}]}}',
    ],
  ])("a removal and a new label change only their rows of %s", ([name, before, after]) => {
    const tree = { [`evals/${name}`]: before };
    const served = server(tree, {
      removed: ["a"],
      added: [should("true, [b]", false), should("d")],
    });

    const { files, scenarios } = mergeSkill(filesOf(tree), owner, served);

    expect(textAt(files, `evals/${name}`)).toBe(after);
    expect(textAt(files, EXPECTATIONS)).toBe(line("d"));
    expect(scenarios).toEqual({ added: 1, changed: 1, removed: 1 });
    expect(mergeSkill(files, owner, served).files).toEqual(files);
    expect(isOnlyPulled(files, tree, served)).toBe(true);
  });

  test("a row that takes its label from its list moves to the expectations", () => {
    const tree = {
      "evals/a.json": '{"should_trigger": ["a", "b"]}',
      [EXPECTATIONS]: line("c").trim(),
    };
    const served = server(tree, { added: [should("a", false)] });

    const { files } = mergeSkill(filesOf(tree), owner, served);

    expect(textAt(files, "evals/a.json")).toBe('{"should_trigger": ["b"]}');
    expect(textAt(files, EXPECTATIONS)).toBe(line("c") + line("a", false));
    expect(isOnlyPulled(files, tree, served)).toBe(true);
  });

  test("a YAML list that loses its last row is still readable", () => {
    const tree = { "evals/triggers.yaml": "skill: knots\nshould_trigger:\n- a\n" };
    const served = server(tree, { added: [should("a", false)] });

    const { files } = mergeSkill(filesOf(tree), owner, served);

    expect(textAt(files, "evals/triggers.yaml")).toBe("skill: knots\nshould_trigger:\n");
    expect(textAt(files, EXPECTATIONS)).toBe(line("a", false));
    expect(isOnlyPulled(files, tree, served)).toBe(true);
  });

  test("a sibling's row stays when the skill comes to want its message too", () => {
    const tree = { "evals/a.yaml": "- {question: a, expected_skill: ropes}" };
    const served = server(tree, { added: [should("a")] });

    const { files } = mergeSkill(filesOf(tree), owner, served);

    expect(files).toEqual(filesOf({ ...tree, [EXPECTATIONS]: line("a") }));
    expect(isOnlyPulled(files, tree, served)).toBe(true);
  });

  test.for([
    ["- {question: a, expected_skill: ropes}", 'also tests the skill "ropes"'],
    ["- {question: a, expected_skill: knots, ground_truth: x}", "also tests an output"],
    ["first: {query: a, should_trigger: true}", "cannot be written as the server has it"],
  ])("the removal of %j is left to its author", ([text, cause]) => {
    const tree = { "evals/a.yaml": text };

    expect(() => mergeSkill(filesOf(tree), owner, server(tree, { removed: ["a"] }))).toThrow(cause);
  });

  test("render scenarios and a model's labels read back as the server has them", () => {
    const render = { kind: "render", variables: { n: 1 }, expected: "One", modelLabelled: false };
    const added = [scenarioOf("knots", render), should("a", true, { modelLabelled: true })];

    const { files } = mergeSkill(filesOf({}), owner, server({}, { added }));

    expect(readPackageScenarios(files, "knots").scenarios).toEqual(added);
  });

  test("what an earlier pull wrote follows the server, and an emptied file goes", () => {
    const pulled = filesOf({ [EXPECTATIONS]: line("a") });
    const relabelled = server({}, { added: [should("a"), should("a", false)] });
    const removed = server({}, { added: [should("a")], removed: ["a"] });

    expect(textAt(mergeSkill(pulled, owner, relabelled).files, EXPECTATIONS)).toBe(
      line("a", false),
    );
    expect(mergeSkill(pulled, owner, removed).files).toEqual(filesOf({}));
  });

  test("the tree's own additions, labels and deletions stay", () => {
    const served = server(
      { [EXPECTATIONS]: line("a") + line("b") },
      { added: [should("b"), should("d")] },
    );
    const own = line("a", false) + line("c");

    const { files } = mergeSkill(filesOf({ [EXPECTATIONS]: own }), owner, served);

    expect(textAt(files, EXPECTATIONS)).toBe(own + line("d"));
  });

  test.for([
    ["the opposite label", line("a", false), /"a" was edited in the tree/],
    ["an unreadable file", '{"query": ', /expectations.jsonl/],
  ] as const)("%s in the tree is refused by name", ([, text, message]) => {
    const served = server({}, { added: [should("a")] });

    expect(() => mergeSkill(filesOf({ [EXPECTATIONS]: text }), owner, served)).toThrow(message);
  });

  test("end users' messages are counted, and one with a secret is left out", () => {
    const secret = `ghp_${"Zq3xK9vB2mT7wL5cR8nY4hD6fJ1sG0aPeUiO"}`;
    const added = ["a", `push with ${secret}`].map((text) =>
      should(text, true, { fromReport: true }),
    );

    const merged = mergeSkill(filesOf({}), owner, server({}, { added }));

    expect(textAt(merged.files, EXPECTATIONS)).toBe(line("a"));
    expect(merged).toMatchObject({
      reportedMessages: 1,
      warnings: [expect.stringContaining("secret")],
    });
  });

  test("those that the skill kept from an earlier version come along", () => {
    const earlier = { "evals/a.jsonl": line("a") };
    const served = server(earlier, { added: [should("b")] });
    Object.assign(served.edits.scenarios, { synced: [], inherited: true });

    const { files } = mergeSkill(filesOf({}), owner, served);

    expect(textAt(files, EXPECTATIONS)).toBe(line("a") + line("b"));
    expect(isOnlyPulled(files, {}, served, earlier)).toBe(true);
    expect(isOnlyPulled(filesOf({ [EXPECTATIONS]: line("b") }), {}, served, earlier)).toBe(false);
  });

  test.for([
    ["one further scenario", { [EXPECTATIONS]: line("a") + line("b") + line("c") }],
    ["another label", { [EXPECTATIONS]: line("a") + line("b", false) }],
    ["a deletion", { [EXPECTATIONS]: line("b") }],
    ["a file of another shape", { [EXPECTATIONS]: line("a") + line("b"), "evals/data.json": "{}" }],
  ] as const)("%s beside a pull is news to the server", ([, tree]) => {
    const synced = { [EXPECTATIONS]: line("a") };

    expect(isOnlyPulled(filesOf(tree), synced, server(synced, { added: [should("b")] }))).toBe(
      false,
    );
  });
});

describe("triggers", () => {
  function pull(text: string, base: object, served: object, between: object[] = []) {
    const parse = (given: object) => triggers.parse(given);
    const history = { base: parse(base), served: parse(served), between: between.map(parse) };
    const { edits } = server({});
    const current = { ref: "knots@2", triggers: history, editedFiles: [] };
    const given = { scenarios: [], edits: { ...edits, current } };
    return textAt(mergeSkill(filesOf({ [YAML]: text }), owner, given).files, YAML);
  }
  const isOnlyTriggers = (tree: string, synced: string) =>
    differsOnlyInTriggers(filesOf({ [YAML]: tree })[1], filesOf({ [YAML]: synced })[1]);

  test("comments, quotes, order and line ends stay", () => {
    const crlf = (...lines: string[]) => `${lines.join("\r\n")}\r\n`;
    const start = ["# Ours.", "triggers:", "  phrases: [hitch, bend]", "  examples:", "  # Short."];
    const before = crlf(...start, "  - 'b' # first", "  - gone", "  - a", "permissions: [net]");
    const base = { examples: ["b", "gone", "a"], phrases: ["hitch", "bend"] };
    const served = {
      examples: ["a", "b", "c: d"],
      phrases: ["bend", "loop"],
      glossary: { "C#": "a language" },
      threshold: 1.2,
    };

    const after = pull(before, base, served);

    expect(after).toBe(
      crlf(
        ...start.with(2, '  phrases: [bend, "loop"]'),
        ...["  - 'b' # first", "  - a", '  - "c: d"'],
        ...["  glossary:", '    "C#": a language', "  threshold: 1.2", "permissions: [net]"],
      ),
    );
    expect(pull(after, base, served)).toBe(after);
    expect(isOnlyTriggers(after, before)).toBe(true);
    expect(isOnlyTriggers(`${after}# New.`, before)).toBe(false);
    expect(isOnlyTriggers(`${after}owner: ada`, before)).toBe(false);
  });

  test("the tree's own edits stay, and what an earlier pull wrote follows the server", () => {
    const tree =
      "triggers:\n  threshold: 2\n  examples:\n    - mine\n    - pulled\n  glossary:\n    x: old # Ours.\n";
    const base = { examples: ["deleted"] };
    const first = { examples: ["deleted", "pulled"], glossary: { x: "old" } };
    const served = { examples: ["deleted", "new"], glossary: { x: "newer", "a: b": "c" } };

    expect(pull(tree, base, served, [first])).toBe(
      'triggers:\n  threshold: 2\n  examples:\n    - mine\n    - new\n  glossary:\n    x: "newer" # Ours.\n    "a: b": c\n',
    );
  });

  test.for([
    ["threshold: 2", { threshold: 3 }, "The threshold is 2 in the tree and 3 on the server"],
    ["glossary: {x: a}", { glossary: { x: "b" } }, 'The term "x" is "a" in the tree and "b"'],
    ["examples: [A]", { counterExamples: ["a"] }, '"a" is in examples in the tree'],
    ["threshold: high", { examples: ["a"] }, "Fix agents/skillplane.yaml first"],
  ] as const)("%s in the tree is refused by name", ([entry, served, message]) => {
    expect(() => pull(`triggers:\n  ${entry}\n`, {}, served)).toThrow(message);
  });
});
