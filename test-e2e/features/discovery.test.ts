import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { contentsOf, folder } from "../support/files.ts";
import { bike, createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";
import { tidy, untidy } from "../support/untidy-skills.ts";

const SKILLS_CLI = createRequire(import.meta.url).resolve("skills/bin/cli.mjs");
const INDEX = ".well-known/agent-skills/index.json";

test("the skills CLI installs every skill from a shared URL", async ({ tenant }) => {
  // The CLI itself drops a byte order mark, so the files would differ by that.
  const source = folder({ ...untidy, ...tidy, "tides/SKILL.md": tidy["tides/SKILL.md"].slice(1) });
  await tenant.cli(["import", source]);
  const { url } = (await tenant.cli(["share", "--json"])).json;
  const project = folder();

  await promisify(execFile)(
    process.execPath,
    [SKILLS_CLI, "add", url, "--skill", "*", "-a", "claude-code", "codex", "-y"],
    { cwd: project, env: { HOME: folder(), DISABLE_TELEMETRY: "1", DO_NOT_TRACK: "1" } },
  );

  const installed = join(project, ".agents/skills");
  expect(readdirSync(installed)).toEqual(["colon", "long", "nameless", "numbered", "tides"]);
  for (const name of ["tides", "long", "numbered"]) {
    expect(contentsOf(join(installed, name))).toEqual(contentsOf(join(source, name)));
  }
});

test("the index lists active skills, for the tenant's viewer tokens only", async ({ tenant }) => {
  await createSkills(tenant.client, [tea, bike]);
  await tenant.client.archiveSkill({ name: bike.name });
  const { id, token: viewer } = await tenant.client.createToken({ scope: "viewer" });
  const get = (base: string) => fetch(`${tenant.url}${base}/${INDEX}`);

  const { skills } = await (await get(`/t/${tenant.name}/${viewer}`)).json();

  expect(skills).toMatchObject([{ name: tea.name, description: tea.summary, type: "archive" }]);
  expect((await get("")).status).toBe(404);
  expect((await get(`/t/${tenant.name}/guess`)).status).toBe(401);
  expect((await get(`/t/default/${viewer}`)).status).toBe(403);
  expect((await get(`/t/${tenant.name}/${tenant.token}`)).status).toBe(403);

  await tenant.client.revokeToken({ id });
  const status = async () => (await get(`/t/${tenant.name}/${viewer}`)).status;
  await expect.poll(status, { timeout: 2000 }).toBe(401);
});

test("a shared URL's token reads skills and nothing else", async ({ tenant }) => {
  const { url } = (await tenant.cli(["share", "--json"])).json;
  const headers = { authorization: `Bearer ${url.split("/").at(-1)}` };
  const status = async (path) => (await fetch(`${tenant.url}/api/v1${path}`, { headers })).status;

  expect(await status("/skills")).toBe(200);
  for (const path of ["/executions", "/runs", "/agents", "/policy", "/offers"]) {
    expect([path, await status(path)]).toEqual([path, 403]);
  }
});
