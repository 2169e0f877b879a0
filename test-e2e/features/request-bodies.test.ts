import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { limits } from "@skillplane/contracts";
import { expect, inject, onTestFinished } from "vitest";
import { stalledUpload } from "../limits/stalling.ts";
import { asks, namesOf, tea } from "../support/skills.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const CALIBER = "/ajax-api/2.0/mlflow/caliber";
const emptyObjects = (count: number) => Array(count).fill({});

function announce(sender: { url: string; token: string }, bytes: number, path?: string) {
  const { upload, status } = stalledUpload(sender, bytes, path);
  onTestFinished(() => void upload.destroy());
  return status;
}

function post({ url, token }: Tenant, path: string, body: string) {
  const headers = {
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  return fetch(url + path, { method: "POST", headers, body });
}

test("a token that may not use a route is refused before it sends its body", async ({ tenant }) => {
  const { url, client } = tenant;
  const share = await client.createToken({ scope: "viewer", skillsOnly: true });
  const bound = await client.createToken({ scope: "operator", source: "team" });
  const refused = [
    [share.token, "/api/v1/imports"],
    [share.token, "/api/v1/select"],
    [share.token, `${CALIBER}/skills/1/test-render`],
    [share.token, "/mcp"],
    [bound.token, "/api/v1/imports/zip"],
    [await tenant.tokenFor("viewer"), "/api/v1/executions"],
  ];

  for (const [token, path] of refused) {
    expect(await announce({ url, token }, 1000, path), path).toBe(403);
  }
});

test("one tenant's stalled uploads leave room for another's", async ({ tenant }) => {
  const other = await createTenant(inject("system"));
  const uploads = [1, 2, 3].map(() => announce(tenant, limits.uploadBytes));
  expect(await Promise.race(uploads)).toBe(503);

  const created = await other.client.createSkill({ ...tea, content: "Steep. ".repeat(20_000) });

  expect(created.ref).toBe("brew-tea@1");
});

test("a body that is read on a worker thread is answered as a small one is", async ({ tenant }) => {
  const { client, rest } = tenant;
  await client.createSkill(tea);
  const tools = Array.from({ length: 5000 }, (_, number) => `tool-${number}`);
  const selected = await rest("POST", "/select", { message: asks.tea, tools });
  expect(namesOf(await selected.json())).toEqual([tea.name]);

  const content = "é\n".repeat(300_000);
  const revise = (body: object, headers = {}) =>
    rest("PATCH", `/skills/${tea.name}`, body, headers);
  const once = { "idempotency-key": "large", "if-match": '"1"' };
  expect((await revise({ content }, once)).status).toBe(200);
  expect(await (await revise({ content }, once)).json()).toMatchObject({ ref: "brew-tea@2" });
  expect((await revise({ content: `${content}.` }, once)).status).toBe(422);
  expect((await revise({ content: `${content}.` }, { "if-match": '"1"' })).status).toBe(412);
  expect(await (await revise({ content, tags: 1 })).json()).toMatchObject({
    code: "invalid_input",
    errors: [{ field: "tags" }],
  });
  const runtime = await tenant.clientFor("runtime");
  expect((await runtime.loadSkill({ ref: tea.name })).content.trim()).toBe(content.trim());
});

test("reads a compressed body, and names what is wrong with one that it cannot", async ({
  tenant,
}) => {
  const body = JSON.stringify({ message: asks.tea });
  const select = (bytes: Uint8Array, encoding: string) =>
    tenant.rest("POST", "/select", bytes, { "content-encoding": encoding });

  expect((await select(gzipSync(body), "gzip")).status).toBe(200);
  expect((await select(deflateSync(body), "deflate")).status).toBe(200);
  expect((await select(brotliCompressSync(body), "br")).status).toBe(200);
  expect((await (await select(gzipSync(body).subarray(0, 20), "gzip")).json()).detail).toContain(
    "could not be read",
  );
  expect((await (await select(gzipSync(body), "zip")).json()).detail).toContain("Content-Encoding");
});

test("CALIBER's routes bound JSON values, and stop at a large body's first fault", async ({
  tenant,
}) => {
  const importFiles = async (count: number) => {
    const body = JSON.stringify({ files: emptyObjects(count) });
    return (await post(tenant, `${CALIBER}/skills/import-package`, body)).json();
  };

  expect(await importFiles(limits.jsonValues)).toMatchObject({ status_code: 413 });
  expect((await importFiles(100_000)).errors).toMatchObject([{ loc: ["files", 0, "path"] }]);
});

test("MCP bounds JSON values, and refuses what is not JSON in JSON-RPC's words", async ({
  tenant,
}) => {
  const many = await post(tenant, "/mcp", JSON.stringify(emptyObjects(100_000)));
  expect(await many.json()).toMatchObject({ detail: expect.stringContaining("JSON values") });

  const broken = await post(tenant, "/mcp", "{");
  expect(await broken.json()).toMatchObject({ error: { code: -32700 } });
});

test("MCP refuses a batch, whose replies would all be held at once", async ({ tenant }) => {
  const pings = [1, 2].map((id) => ({ jsonrpc: "2.0", id, method: "ping" }));

  const reply = await post(tenant, "/mcp", JSON.stringify(pings));

  expect(reply.status).toBe(400);
  expect((await reply.json()).detail).toContain("one message in each request");
});
