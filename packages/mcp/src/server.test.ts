import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { createServer } from "./server.ts";

const blob = Buffer.from([0, 255, 128, 7]).toString("base64");
const files = {
  "SKILL.md": { encoding: "utf-8", content: "---\nname: tea\ndescription: Tea.\n---\nSteep." },
  "cup.png": { encoding: "base64", content: blob },
};
const client = {
  getSkill: async () => ({
    name: "tea",
    status: "active",
    version: { number: 1 },
    files: Object.keys(files).map((path) => ({ path })),
  }),
  readSkillResource: async ({ path }) => files[path],
};

async function read(uri: string) {
  const request = new Request("http://localhost/mcp", {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "resources/read", params: { uri } }),
  });
  const reply = await createMcpHandler(() => createServer({ client })).fetch(request);
  return JSON.parse(/\{.*\}/.exec(await reply.text())[0]);
}

test("serves a binary file without the library's slow encoder", async () => {
  const slowEncoder = vi.spyOn(globalThis, "btoa");
  onTestFinished(() => slowEncoder.mockRestore());
  const uri = "skill://v1/tea/cup.png";

  expect((await read(uri)).result.contents).toEqual([{ uri, blob }]);
  expect(slowEncoder).not.toHaveBeenCalled();
});

test.for(["skill://v1/tea/absent.png", "file:///cup.png", "no URI"])(
  "refuses to read %s",
  async (uri) => {
    expect((await read(uri)).error).toMatchObject({ code: -32602 });
  },
);
