import { DEFAULT_POLICY, finishReport, type VersionFields } from "@skillplane/contracts";
import { validate } from "@skillplane/json-schema";
import { expect, test } from "vitest";
import { validateOutcome } from "./validation.ts";

const calls = (...names: string[]) => ({ toolCalls: names.map((name) => ({ name })) });
const named = (...names: string[]) => ({ artifacts: names.map((name) => ({ id: name, name })) });
const contract = { output: { type: "object", additionalProperties: { type: "string" } } };

function judge(fields: Partial<VersionFields>, report: object) {
  const lists = { allowedTools: [], requiredTools: [], optionalTools: [], dependsOn: [] };
  return validateOutcome({
    fields: { ...lists, ...fields } as VersionFields,
    report: finishReport.parse({ executionId: "run", ...report }),
    skills: new Map(),
    validate,
    policy: async () => ({ ...DEFAULT_POLICY, denyTools: ["shell"], denyPermissions: ["net"] }),
  });
}

test.each<[string, Partial<VersionFields>, object, string]>([
  ["schema", { contract }, { outputs: { private: 1 } }, "outputs/private must be string"],
  ["schema", { contract }, {}, "outputs must be object"],
  ["naming", { validation: ["naming"] }, named("../private"), "not a relative path"],
  ["naming", { validation: ["naming"] }, named("private.md", "PRIVATE.md"), "Two artifacts"],
  ["naming", { validation: ["naming"] }, { artifacts: [{ id: "a" }] }, "has no name"],
  ["dependency", { validation: ["dependency"], dependsOn: ["gone"] }, {}, '"gone"'],
  ["policy", { validation: ["policy"] }, calls("read", "shell"), '"shell"'],
  ["policy", { validation: ["policy"], permissions: ["net"] }, {}, '"net"'],
  ["tools", { requiredTools: ["read"] }, calls("read", "private"), '"private"'],
  ["tools", { allowedTools: ["Bash(git *)"] }, calls("Bash(rm private)"), "rm private"],
  ["maxToolCalls", { maxToolCalls: 1 }, calls("read", "read"), "2 tool calls"],
])("%s fails with %j and %j", async (rule, fields, report, message) => {
  const { result, violations } = await judge(fields, report);

  expect(result).toEqual({ status: "failed", rules: [{ rule, status: "failed" }] });
  expect(violations).toEqual([{ rule, message: expect.stringContaining(message) }]);
});

test("a run that keeps every rule passes", async () => {
  const { result } = await judge(
    {
      contract,
      validation: ["schema", "naming", "dependency", "policy"],
      allowedTools: ["Bash(git *)", "mcp__docs__*"],
      maxToolCalls: 3,
    },
    {
      outputs: { summary: "done" },
      ...named("plans/first.md", ".gitignore"),
      ...calls("bash", "Bash(git log)", "mcp__docs__find", "load_skill"),
    },
  );

  expect(result.status).toBe("passed");
  expect(result.rules).toHaveLength(6);
});

test.each<[string, Partial<VersionFields>, object]>([
  ["an unknown rule", { validation: ["constructor"] }, {}],
  ["schema without a contract", { validation: ["schema"] }, {}],
  ["the schema of a failed run", { contract }, { error: { message: "broke" } }],
])("%s is not evaluated, and keeps the whole from passing", async (_, fields, report) => {
  expect((await judge(fields, report)).result).toMatchObject({
    status: "not_evaluated",
    rules: [{ status: "not_evaluated" }],
  });
  expect((await judge({ ...fields, maxToolCalls: 1 }, report)).result.status).toBe("incomplete");
});
