import { expect, test } from "vitest";
import { closingLine } from "./mcp-loads.ts";
import { textDigest } from "./skill.ts";
import { changesIn } from "./transcript-records.ts";

const skill = { ref: "brew-tea@2", content: "Steep." };
const content = [{ type: "text", text: `Steep.\n${closingLine(skill)}\n` }];

test("a load is found in the JSON that Codex's code mode prints", () => {
  const payload = { type: "custom_tool_call_output", output: JSON.stringify({ content }) };

  expect(changesIn(JSON.stringify({ type: "response_item", payload }))).toEqual([
    { type: "added", name: "brew-tea", digest: textDigest(skill) },
  ]);
});

test("a subagent's load is not the conversation's", () => {
  const record = { type: "user", isSidechain: true, toolUseResult: content };

  expect(changesIn(JSON.stringify(record))).toEqual([]);
});
