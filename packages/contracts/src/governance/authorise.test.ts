import { expect, test } from "vitest";
import { unauthorised } from "./authorise.ts";
import { DEFAULT_POLICY } from "./policy.ts";

const passes = (rules, tool) =>
  unauthorised({ ...DEFAULT_POLICY, ...rules }, { tools: [tool], permissions: [] }).tools.length ===
  0;

test.for([
  ["*", "Bash(git log *)", true],
  ["read", "Read", true],
  ["read", "read_secrets", false],
  ["knowledge:*", "knowledge:search", true],
  ["knowledge:search", "knowledge:*", false],
  ["Bash", "Bash(git log)", true],
  ["Bash(git *)", "Bash(git:*)", true],
  ["Bash(git *)", "Bash", false],
  ["a*b*b", "ab", false],
])("allowing %s, %s passes: %s", ([pattern, tool, expected]) => {
  expect(passes({ allowTools: [pattern] }, tool)).toBe(expected);
});

test.for([
  ["shell", "SHELL", false],
  ["Bash", "Bash(ls)", false],
  ["Bash(rm *)", "Bash", false],
  ["Bash(rm *)", "Bash(ls *)", true],
  ["mcp__github__delete", "mcp__*", false],
  ["*delete", "mcp__*", false],
  ["shell", "read", true],
])("denying %s, %s passes: %s", ([pattern, tool, expected]) => {
  expect(passes({ denyTools: [pattern] }, tool)).toBe(expected);
});

test("tools and permissions have lists of their own", () => {
  const policy = { ...DEFAULT_POLICY, allowPermissions: ["repo:read"] };
  const names = ["repo:read", "repo:write"];

  expect(unauthorised(policy, { tools: names, permissions: names })).toEqual({
    tools: [],
    permissions: ["repo:write"],
  });
});
