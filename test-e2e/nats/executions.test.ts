import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { connect } from "@nats-io/transport-node";
import { expect, onTestFinished } from "vitest";
import { asks, createSkills, manyTeas, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

test("executions are published without their payloads, in a stream of their own", async ({
  tenant,
}) => {
  const connection = await connect({ servers: tenant.natsUrl });
  onTestFinished(() => connection.close());
  await tenant.client.createSkill(tea);
  const prefix = `skillplane.${tenant.name}.events`;
  const published: string[] = [];
  connection.subscribe(`${prefix}.*`, {
    callback: (_, message) => {
      if (message.subject.includes("Execution")) published.push(message.string());
    },
  });
  await connection.flush();

  const run = tenant.client.execute(
    tea.name,
    { ask: "private" },
    (skill) => {
      skill.toolCalls.push({ name: "private", arguments: "private" });
      skill.artifacts.push({ id: "a-1", name: "private" });
      throw new TypeError("private");
    },
    { context: "private" },
  );
  await expect(run).rejects.toThrow("private");

  await expect.poll(() => published.length, { timeout: 20_000 }).toBe(2);
  expect(published.map((event) => JSON.parse(event))).toMatchObject([
    { type: "SkillExecutionStarted", tenant: tenant.name, data: { skill: tea.name } },
    { type: "SkillExecutionFinished", data: { status: "failed", outcome: { artifacts: ["a-1"] } } },
  ]);
  expect(published.join()).not.toContain("private");
  const streamsOf = async (type: string) => {
    const filter = JSON.stringify({ subject: `${prefix}.${type}` });
    return (await connection.request("$JS.API.STREAM.NAMES", filter, { timeout: 20_000 })).json()
      .streams;
  };
  expect(await streamsOf("SkillExecutionFinished")).toEqual(["SKILLPLANE_EXECUTIONS"]);
  expect(await streamsOf("SkillVersioned")).toEqual(["SKILLPLANE_EVENTS"]);
});

test("the example selects, prompts and records", async ({ tenant }) => {
  await tenant.client.createSkill(tea);
  await tenant.client.select({ message: asks.tea });
  const env = {
    PATH: process.env.PATH,
    NATS_URL: tenant.natsUrl,
    SKILLPLANE_TENANT: tenant.name,
    SKILLPLANE_TOKEN: await tenant.tokenFor("runtime"),
  };
  const path = fileURLToPath(new URL("../../examples/assistant.js", import.meta.url));

  const { stdout } = await promisify(execFile)(process.execPath, [path, asks.tea, "chat-1"], {
    env,
  });

  expect(stdout).toContain(tea.content);
  expect((await tenant.client.listExecutions({ session: "chat-1" })).executions).toMatchObject([
    {
      ref: "brew-tea@1",
      status: "succeeded",
      agent: "example-assistant",
      selectionId: expect.any(String),
      outcome: { modelCalls: 1 },
    },
  ]);

  await createSkills(tenant.client, manyTeas);
  const { shortlistPrompt } = await tenant.client.select({ message: asks.tea });
  const offered = await promisify(execFile)(process.execPath, [path, asks.tea], { env });
  expect(shortlistPrompt).not.toBe("");
  expect(offered.stdout).toContain(`[user]\n${shortlistPrompt}${asks.tea}`);
  expect(offered.stdout).toContain("[tools]\nload_skill");
});
