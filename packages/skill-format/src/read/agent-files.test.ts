import { expect, test } from "vitest";
import { editSkill } from "../edit/edit-skill.ts";
import { OPENAI_METADATA_PATH } from "../files/skill-file.ts";
import { file, skillMd } from "../testing/skills.ts";
import { readSkill } from "./read-skill.ts";

const optOut = "policy:\n  allow_implicit_invocation: false\n";
const filesWith = (data) => [file("SKILL.md", skillMd()), file(OPENAI_METADATA_PATH, data)];

test.for([
  ["is in UTF-16", Buffer.from(`\uFEFF${optOut}`, "utf16le")],
  ["is in Windows-1252", Buffer.from(`# thé\n${optOut}`, "latin1")],
  ["is too large", `# ${"x".repeat(300_000)}\n${optOut}`],
  ["is nested too deep", `a: ${"[".repeat(99)}`],
  ["misspells the value", optOut.replace("false", "flase")],
  ["lacks a colon", optOut.replace(": false", " false")],
  ["does not indent the key", optOut.replace("  ", "")],
] as const)("a skill whose opt-out file %s is selected only by name", ([, data]) => {
  const { fields, findings } = readSkill(filesWith(data));

  expect(fields.implicit).toBe(false);
  expect(findings).toContainEqual(
    expect.objectContaining({
      file: OPENAI_METADATA_PATH,
      message: expect.stringContaining("selected only by name"),
    }),
  );
});

test.for([
  "",
  "interface:\n  display_name: Tea: a guide\n",
  "# allow_implicit_invocation: false\n",
  "allow_implicit_invocation: true\n",
  "\uFEFFpolicy:\r\n  allow_implicit_invocation: yes\r\n",
])("%j opts out of nothing", (text) => {
  expect(readSkill(filesWith(text)).fields.implicit).toBe(true);
});

test("a skill with an unreadable opt-out file can be edited, but not made implicit", () => {
  const files = filesWith(Buffer.from(`\uFEFF${optOut}`, "utf16le"));

  expect(readSkill(editSkill(files, { content: "Pour." })).content).toBe("Pour.");
  expect(() => editSkill(files, { implicit: true })).toThrow("openai.yaml is saved as UTF-16");
});
