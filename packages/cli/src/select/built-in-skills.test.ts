import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { localSource, planSelection } from "@skillplane/selector";
import { expect, test } from "vitest";
import { readLocalSkills } from "./local-skills.ts";

const folder = new URL("../../../../services/registry/src/built-in/skills/", import.meta.url);
const { skills } = await readLocalSkills([fileURLToPath(folder)]);
const source = localSource(skills);

test.each([
  ["fix this bug", "debug-test-failure"],
  ["the build is broken", "debug-test-failure"],
  ["review this pull request", "code-review"],
  ["audit this file for security vulnerabilities", "code-review"],
  ["how does authentication work in this repo?", "explore-codebase"],
  ["give me a tour of the project", "explore-codebase"],
  ["create a REST endpoint for orders", "implement-feature"],
  ["build a login form", "implement-feature"],
  ["clean up this file", "refactor-code"],
  ["make this more readable", "refactor-code"],
  ["good morning, how are you", undefined],
  ["add milk to my shopping list", undefined],
])("%j selects %s first", (message, name) => {
  expect(planSelection(source, { message }).plan.selected[0]?.name).toBe(name);
});

test("a symptom that few words describe is offered first", () => {
  const { plan } = planSelection(source, { message: "I get a TypeError when I run it" });

  expect(plan.shortlist[0]?.name).toBe("debug-test-failure");
});

test("their frontmatter has only keys of the specification at its top level", () => {
  for (const { name } of skills) {
    const [, frontmatter] = readFileSync(new URL(`${name}/SKILL.md`, folder), "utf8").split(
      "---\n",
    );

    expect(frontmatter.match(/^[\w-]+/gm)).toEqual(["name", "description", "metadata"]);
  }
});
