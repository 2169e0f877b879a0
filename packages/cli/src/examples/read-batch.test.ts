import { expect, test } from "vitest";
import { parseBatch } from "./read-batch.ts";

const tea = { name: "brew-tea", examples: ["un thé ☕", "cuppa?"] };
const bike = { name: "fix-puncture", examples: ["flat tyre"] };
const lines = [tea, bike].map((row) => JSON.stringify(row));
const utf16 = Buffer.from(`\uFEFF${lines.join("\r\n")}\r\n`, "utf16le");
const parse = (file: string | Buffer) => parseBatch("x.jsonl", Buffer.from(file));

test.for([
  ["JSON Lines", `${lines.join("\n")}\n`],
  ["Notepad's, with blank lines", `\uFEFF${lines.join("\r\n\r\n")}`],
  ["a chat's code fence", `\`\`\`jsonl\n${lines.join("\n")}\n\`\`\`\n`],
  ["an indented list", JSON.stringify([tea, bike], null, 2)],
  ["the filled-in list of todo", JSON.stringify({ skills: [{ ...tea, rivals: [] }, bike] })],
] as const)("reads a file that is %s", ([, file]) => {
  expect(parse(file)).toEqual([tea, bike]);
});

test("reads a file of one line", () => {
  expect(parse(lines[0])).toEqual([tea]);
});

test("joins the lines of one skill", () => {
  const more = JSON.stringify({ name: tea.name, examples: [" steep it "] });

  expect(parse([...lines, more].join("\n"))).toEqual([
    { ...tea, examples: [...tea.examples, "steep it"] },
    bike,
  ]);
});

test("names every bad line", () => {
  const bad = [
    '{"name": "a", "examples": ["cut off',
    '{"name": "a"}',
    '{"name": "a", "examples": [" "]}',
  ];

  expect(() => parse([lines[0], ...bad].join("\n"))).toThrow(
    /^Nothing was added.\n.*line 2: is not one whole JSON.*\n.*line 3: examples.*\n.*line 4: examples.*$/,
  );
});

test.for([
  ["empty", "\n", "holds no examples"],
  ["an empty list", "[]", "holds no examples"],
  ["a skill with no examples", '{"name": "a", "examples": []}', "entry 1: examples"],
  ["null", "null", "entry 1"],
  ["in PowerShell's UTF-16", utf16, "x.jsonl is saved as UTF-16"],
  ["in Windows-1252", Buffer.from('{"name": "a", "examples": ["thé"]}', "latin1"), "not UTF-8"],
] as const)("refuses a file that is %s", ([, file, cause]) => {
  expect(() => parse(file)).toThrow(cause);
});
