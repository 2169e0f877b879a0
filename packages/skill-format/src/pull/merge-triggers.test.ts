import { expect, test } from "vitest";
import { mergeTriggers } from "./merge-triggers.ts";

const none = { examples: [], counterExamples: [], phrases: [] };

test("the server's example conflicts with a counter-example that selection takes for the same", () => {
  const tree = { ...none, counterExamples: ["fix the build"] };
  const served = { ...none, examples: ["Fix the  build."] };

  const { conflicts } = mergeTriggers(tree, { base: none, between: [], served });

  expect(conflicts).toEqual([expect.stringContaining("is in counterExamples in the tree")]);
});
