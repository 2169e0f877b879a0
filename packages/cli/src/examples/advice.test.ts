import { Problem } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { exampleChecks } from "./advice.ts";

const serverWith = (...skills: object[]) => ({
  listSkillsWithoutExamples: async () => ({ skills }),
});
const builtIn = { name: "code-review", builtIn: true };

test("doctor warns of skills without examples, but not of the built-in ones", async () => {
  expect(await exampleChecks(serverWith(builtIn))).toMatchObject([{ status: "ok" }]);
  expect(await exampleChecks(serverWith(builtIn, { name: "tea", builtIn: false }))).toMatchObject([
    { status: "warning", detail: expect.stringMatching(/^1 skill has no examples/) },
  ]);
});

test("doctor leaves a registry that is down to its other checks", async () => {
  const listSkillsWithoutExamples = () => Promise.reject(new Problem("unavailable", "Down."));

  expect(await exampleChecks({ listSkillsWithoutExamples })).toEqual([]);
});
