import { expect, test } from "vitest";
import { parse } from "yaml";
import { editSkill } from "../index.ts";
import { file, skillMd, textOf } from "../testing/skills.ts";

const PATH = "agents/openai.yaml";
const created = editSkill([], { name: "brew-tea", summary: "Brews\ntea.", content: "Boil." });
const openAiOf = (files) => parse(textOf(files, PATH));

test("a new skill has Codex's file", () => {
  expect(openAiOf(created)).toEqual({
    interface: {
      display_name: "Brew Tea",
      short_description: "Brews tea.",
      default_prompt: expect.stringContaining("$brew-tea"),
    },
    policy: { allow_implicit_invocation: true },
  });
});

test("the file follows the name, the summary and implicit", () => {
  const files = editSkill(created, { name: "chai", summary: "🍵".repeat(65), implicit: false });

  expect(openAiOf(files)).toEqual({
    interface: {
      display_name: "Chai",
      short_description: `${"🍵".repeat(61)}...`,
      default_prompt: expect.stringContaining("$chai"),
    },
    policy: { allow_implicit_invocation: false },
  });
});

test("a value that someone changed by hand stays", () => {
  const own = textOf(created, PATH).replace("Brews tea.", "Mine");
  const files = editSkill([file("SKILL.md", textOf(created)), file(PATH, own)], { summary: "New" });

  expect(textOf(files, PATH)).toBe(own);
});

test("an imported skill keeps its own file, or its lack of one", () => {
  const own = "interface:\n  display_name: Tea\n  short_description: Brews tea.\n";
  const main = file("SKILL.md", skillMd());
  const edit = { name: "chai", summary: "New" };

  expect(textOf(editSkill([main, file(PATH, own)], edit), PATH)).toBe(own);
  expect(editSkill([main], edit)).length(1);
});
