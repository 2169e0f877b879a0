import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@skillplane/client";
import { expect, onTestFinished, test } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { run, startServer } from "../support/processes.ts";
import { createSkills, namesOf } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";

test("a first start saves a private owner token that the CLI finds", async () => {
  const data = join(folder(), "data");
  const env = { SKILLPLANE_HOME: folder() };
  const server = await startServer(["--data", data], env);
  onTestFinished(server.stop);

  const listed = await run(["list", "--json"], { env: { ...env, SKILLPLANE_URL: server.url } });
  const stopped = await server.stop();

  const tokenFile = join(data, "owner-token");
  expect(listed.json).toEqual({ skills: [] });
  expect(statSync(tokenFile).mode & 0o777).toBe(0o600);
  expect(stopped).toMatchObject({ code: 0, stdout: expect.stringContaining(tokenFile) });
  expect(stopped.stdout + stopped.stderr).not.toContain(readFileSync(tokenFile, "utf8").trim());
});

test("seeding adds five skills, and never overwrites a user's own or edit", async () => {
  const system = await startEmbedded();
  onTestFinished(system.stop);
  const client = createClient({ url: system.address.url, token: system.address.ownerToken });
  const own = folder({ "SKILL.md": skillMd("code-review", "Our own review.") });

  await system.server().stop();
  await system.restart(["--seed", "--import", own]);
  await client.reviseSkill({ name: "refactor-code", content: "My way." });
  await client.archiveSkill({ name: "explore-codebase" });
  await system.server().stop();
  await system.restart(["--seed"]);

  const { skills } = await client.listSkills({ status: "all" });
  expect(skills.map(({ ref, version, status }) => `${ref} ${version.cause} ${status}`)).toEqual([
    "code-review@1 import active",
    "debug-test-failure@1 seed active",
    "explore-codebase@1 seed archived",
    "implement-feature@1 seed active",
    "refactor-code@2 edit active",
  ]);
  const suggested = /select "(.*)"/.exec(system.server().output.stdout)[1];
  expect(namesOf(await client.select({ message: suggested }))).toEqual(["debug-test-failure"]);
  expect((await client.search({ query: "test debug" })).skills[0].name).toBe("debug-test-failure");
});

test("applies the limit on skills, and the expiry of sessions", async () => {
  const days = String(1 / 86_400);
  const system = await startEmbedded({ SKILLPLANE_MAX_SKILLS: "2", SKILLPLANE_SESSION_DAYS: days });
  onTestFinished(system.stop);
  const client = createClient({ url: system.address.url, token: system.address.ownerToken });

  await expect(createSkills(client)).rejects.toThrow("limit of 2 skills");

  await client.select({ message: "hello", session: "brief" });
  await sleep(1100);
  expect((await client.listSelections({ session: "brief" })).selections).toEqual([]);
  await system.server().stop();
  await system.restart();
  expect((await client.listSessions()).sessions).toEqual([]);
});

test.for([
  [["serve", "--only", "registry"], {}, 2, "NATS_URL"],
  [["serve", "--only", "nothing"], {}, 2, "The services are"],
  [["serve"], { DATABASE_URL: "mysql://secret" }, 1, "DATABASE_URL: must start with postgres://"],
  [["frobnicate"], {}, 2, "unknown command"],
  [["list"], {}, 1, "SKILLPLANE_TOKEN"],
] as const)("%j %j ends with status %i and says why", async ([args, env, code, cause]) => {
  const result = await run([...args], { env: { SKILLPLANE_HOME: folder(), ...env } });

  expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(cause) });
});
