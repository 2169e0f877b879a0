import { catchRefusal, operations, parseInput } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { readable } from "./readable-problem.ts";

test.for<[keyof typeof operations, object, string]>([
  ["createToken", { scope: "viewer", name: " " }, "Name must not be empty."],
  ["bindSkill", { ref: "pdf", to: { kind: "workflow_node", workflow: "w" } }, "Node is required."],
  [
    "setPolicy",
    { denyTools: ["curl", "x".repeat(300)], approvals: 11 },
    "Denied tools: item 2 must have at most 256 characters. Approvals must be at most 10.",
  ],
  [
    "reviseSkill",
    { name: "pdf", triggers: { glossary: { "big one": "" }, threshold: 0 } },
    'Glossary: the entry for "big one" must not be empty. Threshold must be more than 0.',
  ],
])("a refusal of %s names the fields as its form does", ([name, input, message]) => {
  const refusal = catchRefusal(() => parseInput(operations[name].input, input));

  expect(readable(refusal)).toMatchObject({ code: "invalid_input", message });
});
