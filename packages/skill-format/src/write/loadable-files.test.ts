import { expect, test } from "vitest";
import { parse } from "yaml";
import { loadableFiles } from "../index.ts";
import { file, skillMd, textOf } from "../testing/skills.ts";

const loadable = (text: string) =>
  textOf(loadableFiles([file("SKILL.md", text)], "tea", undefined));

test("a tidy skill keeps its bytes, and one with a byte order mark loses only that", () => {
  const text = skillMd("tea", "# A comment.\nversion: 1.10\n").replaceAll("\n", "\r\n");
  const others = [file("notes.md", "\uFEFFNotes."), file("bin/brew", "#!/bin/sh", true)];

  expect(loadable(text)).toBe(text);
  expect(loadableFiles([file("SKILL.md", `\uFEFF${text}`), ...others], "tea", undefined)).toEqual([
    file("SKILL.md", text),
    ...others,
  ]);
});

test.each([
  ["no name", "---\ndescription: Brews.\n", "---"],
  ["a name that is not its folder's", "---\nname: Tea\ndescription: Brews.\n", "---"],
  ["keys in capitals", "---\nName: tea\nDescription: Brews.\n", "---"],
  ["an unquoted colon", "---\nname: tea\ndescription: Brews: hot.\n", "---"],
  ["a repeated key", "---\nname: tea\nname: tea\ndescription: Brews.\n", "---"],
  ["text before its frontmatter", "\n# Tea\n---\nname: tea\ndescription: Brews.\n", "---"],
  ["text for metadata", "---\nname: tea\ndescription: Brews.\nmetadata: none\n", "---"],
  ["a rule inside a value", "---\ndescription: |\n  Brews.\n  ---\nname: tea\n", "---"],
  ["a long closing line", "---\nname: tea\ndescription: Brews.\n", "-----"],
])("a skill with %s is mended, and keeps its other keys and its body", (_, start, closing) => {
  const mended = loadable(`\uFEFF${start}disable-model-invocation: true\n${closing}\nBoil.\n`);

  const [before, yaml, body] = mended.split(/^\s*---\n/m);
  expect([before, body]).toEqual(["", "Boil.\n"]);
  expect(parse(yaml)).toMatchObject({
    name: "tea",
    description: expect.stringContaining("Brews"),
    "disable-model-invocation": true,
  });
  expect(parse(yaml).metadata).toBeUndefined();
  expect(loadable(mended)).toBe(mended);
});
