import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/files.ts";
import { run } from "../support/processes.ts";
import { asks, bike, tea } from "../support/skills.ts";

const lines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\r\n`).join("");
const skills = lines([tea, bike].map(({ name, summary }) => ({ name, description: summary })));

function evaluate(queries: string, catalogue = skills) {
  const root = folder({ "skills.jsonl": `\uFEFF${catalogue}`, "queries.jsonl": queries });
  const files = ["skills", "queries"].flatMap((name) => [`--${name}`, join(root, `${name}.jsonl`)]);
  return run(["eval", ...files, "--json"]);
}

test("measures selection with no server", async () => {
  const { json } = await evaluate(
    lines([
      { id: "right", query: asks.tea, expected: [tea.name] },
      { id: "wrong", query: asks.bike, expected: [tea.name] },
      { id: "chat", query: "good morning", expected: [] },
    ]),
  );

  expect(json.metrics).toMatchObject({ hitAt1: 50, selected: 50, chatter: 0 });
  expect(json.results[0]).toEqual({
    id: "right",
    selected: [tea.name],
    shortlist: [],
    ranked: [tea.name],
  });
});

test("reads a skill's examples and a row's fair skills, and measures each style", async () => {
  const { json } = await evaluate(
    lines([
      { id: 1, query: "a cuppa", expected: [tea.name], style: "terse" },
      { id: 2, query: asks.bike, expected: [], fair: [bike.name], style: "none" },
    ]),
    lines([
      { name: tea.name, description: tea.summary, examples: ["a cuppa"] },
      { name: bike.name, description: bike.summary },
    ]),
  );

  expect(json.scorer).toMatch(/^words-/);
  expect(json.metrics).toMatchObject({
    precision: 100,
    byStyle: { terse: { loaded: 100, served: 100 }, none: { wrong: 0, offered: 100 } },
  });
});

test("reads other tools' keys, and refuses labels that it cannot read", async () => {
  const row = { id: 1, question: asks.tea, note: "x" };

  const [read, refused] = await Promise.all([
    evaluate(lines([{ ...row, expected_skills: [tea.name] }])),
    evaluate(lines([{ ...row, gold: [tea.name] }])),
  ]);

  expect(read.json.metrics).toMatchObject({ hitAt1: 100 });
  expect(read.stderr).toMatch(/"expected_skills" is not a key.*"note" is not read/s);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('"gold" is not read') });
});

test("names the line that it cannot read", async () => {
  const result = await evaluate('{"id":"a","query":"x"}\n{"id":"b"}\n');

  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("line 2: query") });
});

test.each([
  ["a missing file", ["--queries", "absent.jsonl"], 1, "no such file"],
  ["wrong usage", [], 2, "--queries"],
])("prints %s as a problem in JSON", async (_name, more, code, cause) => {
  const result = await run(["eval", "--skills", "absent.jsonl", ...more, "--json"]);

  expect(result.code).toBe(code);
  expect(result.json).toMatchObject({
    code: "invalid_input",
    detail: expect.stringContaining(cause),
  });
});
