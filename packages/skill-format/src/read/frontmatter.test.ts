import { expect, test } from "vitest";
import { OWN_METADATA_PATH, readSkill } from "../index.ts";
import { file, rulesOf, skillMd, withFrontmatter } from "../testing/skills.ts";

const read = (yaml, ...others) =>
  readSkill([file("SKILL.md", skillMd("tea", `${yaml}\n`)), ...others]);

test.each([
  ["a byte order mark and CRLF", `\uFEFF${skillMd().replaceAll("\n", "\r\n")}`, []],
  ["CR alone", skillMd().replaceAll("\n", "\r"), []],
  ["trailing spaces", skillMd().replace(/(---|tea\.?)\n/g, "$1 \t\n"), []],
  ["capitalised keys", skillMd().replace("name", "Name").replace("desc", "Desc"), []],
  ["an indented block", skillMd().replace(/^(?=---|name|desc)/gm, "  "), []],
  ["JSON", '---\n{"name": "tea", "description": "Brews tea."}\n---\nBoil water.\n', []],
  ["a blank first line", `\n${skillMd()}`, ["text-before-frontmatter"]],
  ["a comment first", `<!-- generated -->\n${skillMd()}`, ["text-before-frontmatter"]],
  ["a doubled opening", `---\n${skillMd()}`, ["text-before-frontmatter"]],
  ["a stray line", skillMd().replace("desc", "oops\ndesc"), ["yaml-repaired"]],
  ["a repeated key", skillMd().replace("name", "name: old\nname"), ["duplicate-key"]],
  ["no space after a colon", skillMd().replace(": B", ":B"), ["yaml-repaired"]],
  ["a no-break space after a colon", skillMd().replace(": B", ":\u00a0B"), ["yaml-repaired"]],
  ["a full-width colon", skillMd().replace(": B", "：B"), ["yaml-repaired"]],
])("a file with %s reads like a clean one", (_, text, rules) => {
  const clean = readSkill([file("SKILL.md", skillMd())]);
  const skill = readSkill([file("SKILL.md", text)]);

  expect(skill).toMatchObject({ name: "tea", content: "Boil water.\n", fields: clean.fields });
  expect(rulesOf(skill)).toEqual(rules);
});

test.each([
  [">\n  Brews\n  tea: hot\n", "Brews tea: hot", undefined],
  ["|\n  Brews\n  ---\n  name: x", "Brews\n---\nname: x", undefined],
  ['"a\\0b\\ud800"', "a\uFFFDb\uFFFD", undefined],
  ['Use when: it\'s "cold" #1', 'Use when: it\'s "cold" #1', "yaml-repaired"],
  ["Brews.\n  Use when: cold", "Brews. Use when: cold", "yaml-repaired"],
  ["Brews\ngreen tea", "Brews green tea", "yaml-repaired"],
  ["|\nBrews\ngreen tea", "Brews\ngreen tea", "yaml-repaired"],
  ["[Beta] Brews", "[Beta] Brews", "yaml-repaired"],
  ["*Brews*", "*Brews*", "yaml-repaired"],
  ["!important brew", "!important brew", "yaml-repaired"],
  ["`brew` it", "`brew` it", "yaml-repaired"],
  ["'It's tea'", "It's tea", "yaml-repaired"],
  ['"Tea" or "chai"', '"Tea" or "chai"', "yaml-repaired"],
  ['"Opens C:\\Users"', "Opens C:\\Users", "yaml-repaired"],
  ["\n  Use when: cold", "Use when: cold", "invalid-value"],
  ["{{kind}}", "{{kind}}", "invalid-value"],
  ["Brews pot #2", "Brews pot", "comment-in-value"],
])("the description %j is %j", (written, description, rule) => {
  const skill = readSkill(withFrontmatter(`name: tea\ndescription: ${written}\nowner: ada`));

  expect(skill.details).toMatchObject({ description, owner: "ada" });
  expect([...new Set(rulesOf(skill))]).toEqual(rule ? [rule] : []);
});

test("a repair keeps the neighbours of a bad value, and names its line", () => {
  const skill = read(
    "metadata:\n  note: see: this\n  tags:\n    - @hot\n    - green\n  owner: ada",
  );

  expect(skill.details).toMatchObject({ tags: ["@hot", "green"], owner: "ada" });
  expect(skill.findings).toMatchObject([
    { rule: "yaml-repaired", file: "SKILL.md", line: 5 },
    { rule: "yaml-repaired", file: "SKILL.md", line: 7 },
  ]);
  expect(read("metadata:\n\towner: ada").details.owner).toBe("ada");
});

test.each([
  "allowed-tools: Read Bash(tea brew, pour)",
  "allowed_tools: Read,Bash(tea brew, pour),",
  "allowedTools:\n- Read\n- Bash(tea brew, pour)",
  "allowed-tools: [Read, Bash(tea brew, pour)]",
  `metadata:\n  Allowed-Tools: '["Read", "Bash(tea brew, pour)"]'`,
  "base: &tools Read Bash(tea brew, pour)\nallowed-tools: *tools",
])("%j gives two tools", (yaml) => {
  expect(read(yaml).fields.allowedTools).toEqual(["Read", "Bash(tea brew, pour)"]);
});

test("values come from the frontmatter or its metadata, as text", () => {
  const skill = read(
    "version: 3\ncategory: drinks\nwhen_to_use: At <five>\nmetadata:\n  version: 2.10\n" +
      "  category: food\n  tags: hot drinks, leaves\n  depends_on: kettle@^2 cup\n  max-tool-calls: 4",
  );

  expect(skill).toMatchObject({
    declaredVersion: "2.10",
    details: { category: "drinks", tags: ["hot drinks", "leaves"], owner: null },
    fields: { dependsOn: ["kettle@^2", "cup"], maxToolCalls: 4, whenToUse: "At ‹five›" },
  });
});

test.each([
  "max-tool-calls: many",
  "disable-model-invocation: maybe",
  "tags: {a: b}",
  "owner: [a, b]",
  "metadata: text",
])("%j is ignored with a finding", (yaml) => {
  expect(read(yaml)).toMatchObject({
    fields: read("").fields,
    details: read("").details,
    findings: [{ rule: "invalid-value", line: 4 }],
  });
});

test("either file can turn implicit selection off", () => {
  const policy = (value) =>
    file("agents/openai.yaml", `\uFEFFpolicy:\r\n  allow_implicit_invocation: ${value}\r\n`);

  expect(read("", policy("true")).fields.implicit).toBe(true);
  expect(read("", policy("False")).fields.implicit).toBe(false);
  expect(read("disable-model-invocation: yes", policy("true")).fields.implicit).toBe(false);
});

test("triggers come from the skill's own file, and a broken one is a finding", () => {
  const own = (data) => read("", file(OWN_METADATA_PATH, data));
  const yaml = "later: 1\ntriggers:\n  examples: [a cup, a pot]\n  counter-examples: tea, the city";

  expect(own(yaml).fields.triggers).toEqual({
    examples: ["a cup", "a pot"],
    counterExamples: ["tea, the city"],
    phrases: [],
  });
  const unreadable = { rule: "unreadable-file", file: OWN_METADATA_PATH };
  expect(own("a: ".concat("[".repeat(99))).findings).toMatchObject([unreadable]);
  expect(own(Buffer.from([0xff])).findings).toMatchObject([unreadable, { rule: "not-utf8" }]);
});

test("the body is opaque", () => {
  const body = "{{cups}}\n---\nname: other\n---\n<b>";

  expect(readSkill([file("SKILL.md", skillMd() + body)]).content).toBe(`Boil water.\n${body}`);
});
