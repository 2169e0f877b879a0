import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { Problem } from "@skillplane/contracts";
import { freePort } from "@skillplane/test-servers";
import { expect, onTestFinished } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

/** Answers in the server's place. `forward` lets the request through, and gives its reply. */
type Fault = (response: ServerResponse, forward: () => Promise<string>) => unknown;

const refuse =
  (code, extensions = {}): Fault =>
  (response) => {
    const problem = new Problem(code, "Busy.", extensions);
    response.writeHead(problem.status, problem.headers).end(JSON.stringify(problem));
  };
const badGateway: Fault = (response) => response.writeHead(502).end("<html>");
const loseReply: Fault = async (response, forward) => {
  await forward();
  response.destroy();
};
const conflictInRow: Fault = async (response, forward) => {
  const reply = JSON.parse(await forward());
  Object.assign(reply.skills[0], { status: "refused", code: "write_conflict", error: "Raced." });
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
};

/** The CLI, behind a proxy that asks `faultFor` what to do with each request. */
async function behindProxy(tenant: Tenant, faultFor: (input, path: string) => Fault | undefined) {
  const proxy = createServer(async (request, response) => {
    const body = await buffer(request);
    const { host, connection, ...headers } = request.headers;
    const { method } = request;
    const isRead = method === "GET";
    const send = () =>
      fetch(tenant.url + request.url, { method, headers, body: isRead ? null : body });
    const fault = faultFor(isRead ? {} : JSON.parse(String(body)), request.url);
    if (fault) return fault(response, async () => (await send()).text());
    const reply = await send();
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") });
    response.end(await reply.text());
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close());
  const env = { SKILLPLANE_URL: `http://127.0.0.1:${proxy.address().port}` };
  return (...args: string[]) => tenant.cli([...args, "--json"], { env });
}

const treeOf = (names: string[]) =>
  folder(Object.fromEntries(names.map((name) => [`${name}-folder/SKILL.md`, skillMd(name)])));
const resultsOf = ({ json }) => json.skills.map(({ status, name }) => `${status} ${name}`);
const upload = (name: string) => ({
  path: name,
  folder: name,
  files: [{ path: "SKILL.md", data: btoa(skillMd(name)) }],
});
/** Three requests' worth. */
const many = Array.from({ length: 101 }, (_, index) => `skill-${100 + index}`);

test.for([
  ["a busy server", [refuse("unavailable"), refuse("timeout"), badGateway]],
  [
    "a rate limit and a race",
    [refuse("rate_limited", { retryAfter: 1 }), refuse("write_conflict")],
  ],
  ["a lost reply", [loseReply, conflictInRow]],
] as const)("an import outlasts %s, and reports what it did", async ([, faults], { tenant }) => {
  const pending = [...faults];
  const cli = await behindProxy(tenant, () => pending.shift());

  const result = await cli("import", treeOf(["a", "b"]));

  expect(resultsOf(result)).toEqual(["created a", "created b"]);
  expect(result.code).toBe(0);
  expect(pending).toEqual([]);
});

test("a sync that loses every first reply still reports what it did", async ({ tenant }) => {
  await tenant.client.syncSkills({ source: "team", skills: ["a", "gone", "older"].map(upload) });
  await tenant.client.archiveSkill({ name: "older" });
  let requests = 0;
  const cli = await behindProxy(tenant, () => (requests++ % 2 === 0 ? loseReply : undefined));

  const result = await cli("sync", treeOf(["a", "b"]), "--source", "team");

  expect(resultsOf(result)).toEqual(["created b", "archived gone", "unchanged a"]);
  expect(result.code).toBe(0);
});

test("an import that gives up lists every skill", async ({ tenant }) => {
  let requests = 0;
  const cli = await behindProxy(tenant, () => (requests++ > 0 ? badGateway : undefined));

  const result = await cli("import", treeOf(many), "--retry-for", "0");

  expect(resultsOf(result)).toEqual(
    many.map((name, index) => `${index < 50 ? "created" : "refused"} ${name}`),
  );
  expect(result.json.skills[50].error).toContain("Not confirmed");
  expect(result.json.skills[100]).toMatchObject({
    code: "unavailable",
    error: expect.stringContaining("Not reached"),
  });
  expect([result.code, requests]).toEqual([1, 2]);
});

test.for([
  ["checking", (input) => input.dryRun && !input.moreToCome, false, many],
  ["writing", (input) => input.dryRun === false, true, [...many, "gone"]],
] as const)(
  "a sync that gives up while %s lists every skill, and archives none",
  async ([, fails, written, listed], { tenant }) => {
    await tenant.client.syncSkills({ source: "team", skills: [upload("gone")] });
    const cli = await behindProxy(tenant, (input) => (fails(input) ? badGateway : undefined));
    const flags = ["--source", "team", "--archive-up-to", "1", "--retry-for", "0"];

    const result = await cli("sync", treeOf(many), ...flags);

    expect(resultsOf(result)).toEqual(listed.map((name) => `refused ${name}`));
    expect([result.code, result.json.written]).toEqual([1, written]);
    expect((await tenant.client.listSkills()).skills).toMatchObject([{ name: "gone" }]);
  },
);

test("a wrong address or token is an error at once", async ({ tenant }) => {
  const nowhere = `http://127.0.0.1:${await freePort()}`;

  for (const env of [{ SKILLPLANE_URL: nowhere }, { SKILLPLANE_TOKEN: "wrong" }]) {
    const { code, stderr } = await tenant.cli(["import", treeOf(["a"])], { env });

    expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: /)]);
  }
});
