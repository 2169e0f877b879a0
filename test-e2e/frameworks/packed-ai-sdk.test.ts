import { execFile } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { folder } from "../support/files.ts";
import { asks, bike, createSkills, tea } from "../support/skills.ts";
import { type Address, startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const page = readFileSync(join(root, "docs/integrations.md"), "utf8");

/** The newest major version needs a newer Node than the repository does, so only this test has it. */
const VERSIONS = ["6.0.346", "7.1.21"];

let server: Address;

beforeAll(async () => {
  const system = await startEmbedded();
  server = system.address;
  return () => system.stop();
});

async function run(cwd: string, program: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(program, args, { cwd }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** An application with the SDK from its tarball, and this version of the AI SDK. */
async function createApp(version: string) {
  const app = folder({ "package.json": '{ "type": "module" }' });
  // The build is there already, and other tests are running from it.
  const pack = ["pack", join(root, "packages/client"), "--ignore-scripts", "--silent"];
  const tarball = (await run(app, "npm", ...pack)).trim();
  const install = ["install", "--prefix=.", "--prefer-offline", "--no-audit", "--ignore-scripts"];
  await run(app, "npm", ...install, `./${tarball}`, `ai@${version}`);
  cpSync(join(root, "test-e2e/support/scripted-model.ts"), join(app, "scripted-model.ts"));
  return app;
}

/** The page's snippet, with the names that it takes as given. */
function programWith(given: { url: string; token: string }) {
  const [, snippet] = /^```ts\n(.*?)^```/ms.exec(page.slice(page.indexOf("## Vercel AI SDK")));
  const script = [
    ["load_skill", { ref: "brew-coffee" }],
    ["load_skill", { ref: bike.name }],
  ];
  return `
    import { type LanguageModel, streamText, ToolLoopAgent, tool } from "ai";
    import { z } from "zod";
    // By a computed name, so that the compiler checks only this file.
    const scripted = (await import(String("./scripted-model.js"))).scriptedModel(${JSON.stringify(script)});

    const model: LanguageModel = scripted.model;
    const tools = { clock: tool({ inputSchema: z.object({}), execute: async () => 4 }) };
    const { url, token, message, chatId } = ${JSON.stringify({ ...given, message: asks.tea, chatId: "chat" })};

    ${snippet}

    const stream = streamText({ model, prompt: message, ...withSkills(client, { tools }) });
    const agent = new ToolLoopAgent({ model, ...withSkills(client) });
    const { steps } = await agent.generate({ prompt: message });
    // @ts-expect-error: this fails to compile if the tools' types have decayed to any.
    void (() => generateText({ model, prompt: "", activeTools: ["other"], ...withSkills(client, { tools }) }));

    console.log(JSON.stringify({
      texts: [text, await stream.text],
      outputs: steps.flatMap((step) => step.toolResults.map(({ output }) => output)),
      steps: scripted.steps(),
    }));`;
}

test.for(VERSIONS)(
  "the page's snippet compiles and runs with the packed SDK and ai %s",
  { timeout: 300_000 },
  async (version) => {
    const tenant = await createTenant(server);
    await createSkills(tenant.client);
    const app = await createApp(version);
    const token = await tenant.tokenFor("runtime");
    writeFileSync(join(app, "program.ts"), programWith({ url: tenant.url, token }));

    const tsc = [join(root, "node_modules/.bin/tsc"), "--module", "nodenext", "--skipLibCheck"];
    await run(app, ...tsc, "--noCheck", "scripted-model.ts");
    await run(app, ...tsc, "--strict", "program.ts");
    const { texts, outputs, steps } = JSON.parse(await run(app, process.execPath, "program.js"));

    expect(texts).toEqual(["Done.", "Done."]);
    expect(outputs).toEqual([
      expect.stringMatching(/^Error: /),
      expect.stringContaining(bike.content),
    ]);
    expect(steps).toMatchObject(Array(9).fill({ system: [expect.stringContaining(tea.content)] }));
    const { sessions } = await tenant.client.listSessions();
    expect(sessions).toHaveLength(3);
    for (const { session, carried } of sessions) {
      expect(carried).toContain("fix-puncture@1");
      expect((await tenant.client.listSelections({ session })).selections).toHaveLength(1);
    }
  },
);
