import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { editSkill, OWN_METADATA_PATH, readSkill } from "../index.ts";
import { awkwardText } from "../testing/arbitraries.ts";
import { file, refusalOf, rulesOf, skillMd, textOf } from "../testing/skills.ts";

const edited = (text, edit) => textOf(editSkill([file("SKILL.md", text)], edit));

test("a new skill has only keys that agents read at the top, and strings under metadata", () => {
  const files = editSkill([], {
    name: "tea",
    summary: "Use when: cold",
    content: "Boil.\n",
    allowedTools: ["Read", "Bash(a b)"],
    dependsOn: ["kettle@>=1 <2"],
    maxToolCalls: 3,
    implicit: false,
    version: "1.10",
  });

  expect(parse(textOf(files).split("---")[1])).toEqual({
    name: "tea",
    description: "Use when: cold",
    "allowed-tools": "Read Bash(a b)",
    "disable-model-invocation": true,
    metadata: {
      "depends-on": "kettle@>=1 <2,",
      "max-tool-calls": "3",
      version: "1.10",
    },
  });
});

test("an edit changes values where they stand, and no other byte", () => {
  const text = (description, tools, version) =>
    `\uFEFF---\n# kept\nname:   tea\ndescription: ${description}\nx: [ 1,2 ]  # odd\nrequired_tools:\n${tools}\nmetadata:\n    version: ${version} # why\n---\nBody\n`
      .replaceAll("\n", "\r\n")
      .concat("mixed\n");

  expect(
    edited(text(">\n  Old\n  text", "  - a", "1"), {
      summary: "New",
      requiredTools: ["b", "c"],
      version: "2",
    }),
  ).toBe(text("New", "  - b\n  - c", '"2"'));
});

test("removing a value takes it from every place, and drops an emptied metadata", () => {
  const text = skillMd(
    "tea",
    "max-tool-calls: 1\nMaxToolCalls: 2\nmetadata:\n  max_tool_calls: 3\n",
  );

  expect(edited(text, { maxToolCalls: null })).toBe(skillMd());
});

test("a file that needed repair keeps its bytes until its frontmatter changes", () => {
  const text = "---\nname: tea\ndescription: Use when: cold\n---\n\nOld";

  expect(edited(text, { summary: "Use when: cold", content: "New" })).toBe(
    text.replace("Old", "New"),
  );
  expect(readSkill([file("SKILL.md", edited(text, { name: "chai" }))])).toMatchObject({
    name: "chai",
    details: { description: "Use when: cold" },
    findings: [],
  });
});

test("sending back a shortened summary does not replace the description", () => {
  const files = editSkill([], { name: "tea", summary: `<b> ${"long ".repeat(300)}` });

  expect(editSkill(files, { summary: readSkill(files).fields.summary })).toBe(files);
});

test("implicit selection is switched for both Claude Code and Codex", () => {
  const policy = (value) => `policy:\n  allow_implicit_invocation: ${value}`;
  const texts = (files) => [textOf(files), textOf(files, "agents/openai.yaml").trim()];
  const namedOnly = skillMd("tea", "disable-model-invocation: true\n");
  const plain = file("SKILL.md", skillMd());

  const off = editSkill([plain, file("agents/openai.yaml", `${policy(true)} # why\n`)], {
    implicit: false,
  });

  expect(texts(off)).toEqual([namedOnly, `${policy(false)} # why`]);
  expect(texts(editSkill(off, { implicit: true }))).toEqual([skillMd(), `${policy(true)} # why`]);
  expect(texts(editSkill([plain], { implicit: false }))).toEqual([namedOnly, policy(false)]);
});

test("triggers join the other keys of their file, and never replace an unreadable one", () => {
  const files = (data) => [file("SKILL.md", skillMd()), file(OWN_METADATA_PATH, data)];
  const edit = { triggers: { phrases: ["a brew"] } };

  expect(textOf(editSkill(files("# mine\nlater: 1"), edit), OWN_METADATA_PATH)).toBe(
    "# mine\nlater: 1\ntriggers:\n  phrases:\n    - a brew",
  );
  expect(refusalOf(() => editSkill(files(Buffer.from([0xff])), edit)).code).toBe("invalid_skill");
  const tooMany = { triggers: { examples: ["x".repeat(300_000)] } };
  expect(refusalOf(() => editSkill(files(""), tooMany)).code).toBe("limit_exceeded");
});

test("whatever is written is read back, trimmed, and writing it again changes nothing", () => {
  const starts = [
    skillMd().replaceAll("\n", "\r\n"),
    "\n---\n  name: x\n  description: a: b\n  metadata:\n---",
    '---\n{name: x, "description": y, metadata: {version: 1, depends-on: [a]}, version: 2}\n---\n',
    skillMd("x", "metadata: text\nallowed-tools: # none\nversion: |\n  1\n\n# end\n"),
    skillMd("x", "base: &m\n  depends-on: a # c\nmetadata: *m\nrequired-tools:\n- a # c\n- b\n"),
    skillMd("x", "metadata: {}\ndescription:\n  - twice\ndisable-model-invocation: true\n"),
  ].map((text) => [file("SKILL.md", text), file(OWN_METADATA_PATH, "---\ntriggers: {}\n")]);
  const list = fc.array(awkwardText, { maxLength: 3 });
  const edits = fc.record({
    summary: awkwardText.filter((text) => text.trim() !== ""),
    content: awkwardText,
    version: awkwardText,
    allowedTools: list,
    requiredTools: list,
    optionalTools: list,
    dependsOn: list,
    maxToolCalls: fc.option(fc.nat()),
    implicit: fc.boolean(),
    triggers: fc.record({ examples: list, counterExamples: list, phrases: list }),
  });
  const tidy = (items) => [...new Set(items.map((item) => item.trim()))].filter(Boolean);

  fc.assert(
    fc.property(fc.constantFrom([], ...starts), edits, (start, edit) => {
      const files = editSkill(start, { ...edit, name: "tea" });
      const skill = readSkill(files);

      expect(skill.details.description).toBe(edit.summary.trim());
      expect(skill.content).toBe(edit.content.replace(/\r\n?/g, "\n"));
      expect(skill.declaredVersion).toBe(edit.version.trim() || undefined);
      expect(skill.fields.maxToolCalls).toBe(edit.maxToolCalls ?? undefined);
      expect(skill.fields.implicit).toBe(edit.implicit);
      for (const key of ["allowedTools", "requiredTools", "optionalTools", "dependsOn"]) {
        expect(skill.fields[key]).toEqual(tidy(edit[key]));
      }
      for (const [key, items] of Object.entries(edit.triggers)) {
        expect(skill.fields.triggers[key]).toEqual(tidy(items));
      }
      expect(rulesOf(skill)).not.toContain("yaml-repaired");
      expect(editSkill(files, edit)).toBe(files);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("a threshold is written beside the triggers, and outlasts an edit of the others", () => {
  const tuned = editSkill([], { name: "tea", summary: "Brew.", triggers: { threshold: 1.4 } });

  const { fields } = readSkill(editSkill(tuned, { triggers: { phrases: ["earl grey"] } }));

  expect(fields.triggers).toMatchObject({ phrases: ["earl grey"], threshold: 1.4 });
});

test.for([[[]], [["earl grey"]]])("a null threshold removes it, beside %j", ([phrases]) => {
  const plain = editSkill([], { name: "tea", summary: "Brew.", triggers: { phrases } });
  const tuned = editSkill(plain, { triggers: { threshold: 1.4 } });
  const removal = { triggers: { threshold: null } };

  const { fields, findings } = readSkill(editSkill(tuned, removal));

  expect(fields.triggers).toEqual({ examples: [], counterExamples: [], phrases });
  expect(findings).toEqual(readSkill(plain).findings);
  expect(editSkill(plain, removal)).toEqual(plain);
});
