import { type Client, createClient } from "@skillplane/client";
import { withSkills } from "@skillplane/client/ai";
import { freePort } from "@skillplane/test-servers";
import { customProvider, generateText, stepCountIs, streamText, ToolLoopAgent, tool } from "ai";
import { expect, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { scriptedModel } from "../support/scripted-model.ts";
import { asks, bike, createSkills, manyTeas, tea } from "../support/skills.ts";
import { test as base } from "../support/test.ts";

// The AI SDK's telemetry is off unless a call turns it on, and none here does.

const test = base.extend<{ skills: Client }>({
  skills: async ({ tenant }, use) => {
    const resources = [{ path: "glue.md", content: "Let the glue dry." }];
    await createSkills(tenant.client, [tea, { ...bike, resources }]);
    await tenant.client.select({ message: asks.tea, trial: true });
    await use(await tenant.clientFor("runtime"));
  },
});

const LOADING = [
  ["load_skill", { ref: bike.name }],
  ["read_skill_resource", { ref: bike.name, path: "glue.md" }],
];
const clock = tool({ inputSchema: z.object({}), execute: async () => "Four o'clock." });
const outputsOf = (steps) => steps.flatMap((step) => step.toolResults.map(({ output }) => output));

const ways = {
  generateText: ({ instructions, ...settings }, prompt) =>
    generateText({ ...settings, system: instructions, prompt }),
  streamText: ({ instructions, ...settings }, prompt) =>
    streamText({ ...settings, system: instructions, prompt }),
  "ToolLoopAgent.generate": (settings, prompt) => new ToolLoopAgent(settings).generate({ prompt }),
  "ToolLoopAgent.stream": (settings, prompt) => new ToolLoopAgent(settings).stream({ prompt }),
};

test.for(Object.keys(ways))(
  "%s selects once for a turn of three steps, and reports the load",
  async (way, { tenant, skills }) => {
    const { model, steps } = scriptedModel(LOADING);
    const added = withSkills(skills, { session: "chat", tools: { clock } });

    const result = await ways[way]({ model, instructions: "Be brief.", ...added }, asks.tea);

    expect(await result.text).toBe("Done.");
    const [first] = steps();
    expect(steps()).toEqual([first, first, first]);
    expect(first).toEqual({
      system: [expect.stringMatching(`^Be brief.\n\n[^]*${tea.content}`)],
      user: [asks.tea],
      tools: ["clock", "load_skill", "read_skill_resource"],
    });
    expect(outputsOf(await result.steps)).toEqual([
      expect.stringContaining(bike.content),
      "Let the glue dry.",
    ]);
    const { selections } = await tenant.client.listSelections({ session: "chat" });
    expect(selections).toMatchObject([{ selected: [{ ref: "brew-tea@1" }] }]);
    expect((await skills.getSession({ session: "chat" })).carried).toContain("fix-puncture@1");
  },
);

test("the shortlist goes beside the message, if the model can load", async ({ tenant, skills }) => {
  await createSkills(tenant.client, manyTeas);
  const { shortlistPrompt } = await tenant.client.select({ message: asks.tea });
  const { model, steps } = scriptedModel();
  const messages = [{ role: "user", content: asks.tea }];

  await generateText({ model, messages, ...withSkills(skills) });
  await generateText({ model, messages, activeTools: [], ...withSkills(skills) });

  expect(shortlistPrompt).not.toBe("");
  expect(steps().map(({ user }) => user)).toEqual([[shortlistPrompt, asks.tea], [asks.tea]]);
  expect(steps()[0].system).toEqual([expect.not.stringContaining("<skill_shortlist>")]);
  expect(messages).toEqual([{ role: "user", content: asks.tea }]);
});

test("a message in parts gives its text and its files' names", async ({ tenant, skills }) => {
  await tenant.client.setSessionDefaults({ keepMessages: true });
  await tenant.client.select({ message: asks.tea, trial: true });
  const file = { type: "file", data: "AA==", mediaType: "application/pdf", filename: "menu.pdf" };
  const messages = [{ role: "user", content: [{ type: "text", text: asks.tea }, file] }];

  const { model } = scriptedModel();
  await generateText({ model, messages, ...withSkills(skills, { session: "chat" }) });

  const { selections } = await tenant.client.listSelections({ session: "chat" });
  expect(selections).toMatchObject([{ message: asks.tea, attachments: [{ name: "menu.pdf" }] }]);
});

test("one agent selects again for each turn of a conversation", async ({ skills }) => {
  const { model, steps } = scriptedModel();
  const agent = new ToolLoopAgent({ model, ...withSkills(skills, { session: "chat" }) });
  const messages = [];

  for (const content of [asks.tea, "yes, do it", asks.bike]) {
    messages.push({ role: "user", content });
    messages.push(...(await agent.generate({ messages })).response.messages);
  }

  const systems = steps().map(({ system }) => system.join());
  expect(systems.map((system) => system.includes(tea.content))).toEqual([true, true, false]);
  expect(systems[2]).toContain(bike.content);
});

test("the calls of one turn do not use up a carried skill's turns", async ({ skills }) => {
  const { model, steps } = scriptedModel();
  const ask = (prompt) => generateText({ model, prompt, ...withSkills(skills, { session: "a" }) });

  await ask(asks.tea);
  for (let call = 0; call < 5; call++) await ask("yes, do it");

  expect(steps().at(-1).system.join()).toContain(tea.content);
});

test.for(["unnamed", "named in prepareCall"])(
  "concurrent conversations of one agent stay apart: %s",
  async (naming, { tenant, skills }) => {
    const { model, steps } = scriptedModel(LOADING);
    const prepareCall = (call) => ({ ...call, ...withSkills(skills, { session: call.options }) });
    const added = naming === "unnamed" ? withSkills(skills) : { prepareCall };
    const agent = new ToolLoopAgent({ model, ...added });
    const prompts = [asks.tea, asks.bike, asks.tea, asks.bike];

    await Promise.all(
      prompts.map((prompt, chat) => agent.generate({ prompt, options: `${chat}` })),
    );

    expect(steps()).toHaveLength(12);
    for (const { system, user } of steps()) {
      expect(system.join().includes(tea.content)).toBe(user.at(-1) === asks.tea);
      expect(system.join().includes(bike.content)).toBe(user.at(-1) === asks.bike);
    }
    const { sessions } = await tenant.client.listSessions();
    expect(sessions).toHaveLength(4);
    for (const { session, carried } of sessions) {
      expect(carried).toContain("fix-puncture@1");
      expect((await tenant.client.listSelections({ session })).selections).toHaveLength(1);
    }
  },
);

test("the caller's own prepareStep and stopWhen still apply", async ({ skills }) => {
  const [small, large] = [scriptedModel(LOADING), scriptedModel(LOADING)];
  vi.stubGlobal(
    "AI_SDK_DEFAULT_PROVIDER",
    customProvider({ languageModels: { large: large.model } }),
  );
  onTestFinished(() => void vi.unstubAllGlobals());
  const prepareStep = ({ stepNumber }) => (stepNumber ? { model: "large", system: "Think." } : {});
  const added = withSkills(skills, { prepareStep, stopWhen: stepCountIs(2) });

  await generateText({ model: small.model, prompt: asks.tea, ...added });

  expect(small.steps()).toMatchObject([{ system: [expect.stringContaining(tea.content)] }]);
  expect(large.steps()).toMatchObject([{ system: [`Think.\n\n${small.steps()[0].system}`] }]);
});

test("an agent's name limits the selection and the tools", async ({ tenant, skills }) => {
  await tenant.client.setAgent({ agent: "barista", bindings: [tea.name] });
  await tenant.client.select({ message: asks.tea, trial: true });
  const { model, steps } = scriptedModel(LOADING);

  const added = withSkills(skills, { agent: "barista" });
  const result = await generateText({ model, prompt: asks.bike, ...added });

  expect(steps()[0].system).toEqual([]);
  expect(outputsOf(result.steps)).toEqual(Array(2).fill(expect.stringMatching(/^Error: /)));
});

test("a paste past the limit neither ends the turn nor hides the request after it", async ({
  skills,
}) => {
  const { model, steps } = scriptedModel();
  const prompt = `${"茶".repeat(100_000)} $brew-tea`;

  await generateText({ model, prompt, ...withSkills(skills) });

  expect(steps()).toMatchObject([
    { system: [expect.stringContaining(tea.content)], user: [prompt] },
  ]);
});

test("a turn goes on in an outage, but a bad token is thrown", async ({ tenant }) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { model, steps } = scriptedModel();
  const ask = (url: string) =>
    generateText({ model, prompt: asks.tea, ...withSkills(createClient({ url, token: "bad" })) });

  await ask(`http://127.0.0.1:${await freePort()}`);

  expect(steps()).toMatchObject([{ system: [], user: [asks.tea] }]);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("No skills were selected."));
  await expect(ask(tenant.url)).rejects.toMatchObject({ code: "unauthenticated" });
});
