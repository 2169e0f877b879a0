import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { writeZip } from "@skillplane/skill-format";
import { expect, onTestFinished } from "vitest";
import { contentsOf, folder, skillMd } from "../support/files.ts";
import { run } from "../support/processes.ts";
import { asks, createSkills, manyTeas, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const SLOW_HOOK = ["hook", "--timeout", "50000"];

const event = (prompt: string) =>
  JSON.stringify({
    session_id: "abc123",
    transcript_path: "/home/ada/.claude/projects/a/abc123.jsonl",
    cwd: "/home/ada/a",
    permission_mode: "default",
    hook_event_name: "UserPromptSubmit",
    prompt,
  });

/** The hook notes in the cache what it has sent, so tests that name one session must not share it. */
const ownCache = () => ({ XDG_CACHE_HOME: folder() });

const withContext = (text: string) => ({
  hookSpecificOutput: {
    hookEventName: "UserPromptSubmit",
    additionalContext: expect.stringContaining(text),
  },
});

test("sends a version once, with its files, and carries it past a compaction", async ({
  tenant,
}) => {
  const body = `${tea.content} Run \${CLAUDE_SKILL_DIR}/steep.sh.`;
  const skill = folder({
    "SKILL.md": skillMd(tea.name, tea.summary, "", body),
    "steep.sh": "true",
  });
  await tenant.cli(["import", skill]);
  const env = ownCache();
  const hook = (input: string) => tenant.cli(SLOW_HOOK, { env, input });

  const { json } = await hook(event(asks.tea));
  const followUp = await hook(event("yes, do it"));
  await hook(
    JSON.stringify({ session_id: "abc123", hook_event_name: "SessionStart", source: "compact" }),
  );
  const afterCompaction = await hook(event("yes, do it"));

  const [, directory] = /Run (.+)\/steep\.sh/.exec(json.hookSpecificOutput.additionalContext);
  expect(contentsOf(directory)).toEqual(contentsOf(skill));
  expect(followUp).toMatchObject({ code: 0, stdout: "", stderr: "" });
  expect(afterCompaction.json).toEqual(json);
});

test("sends a skill whose files cannot be cached, with a command for them", async ({ tenant }) => {
  await createSkills(tenant.client);
  const env = { XDG_CACHE_HOME: join(folder({ file: "" }), "file") };

  const { json, stderr } = await tenant.cli(SLOW_HOOK, { env, input: event(asks.tea) });

  expect(json).toEqual(withContext(tea.content));
  expect(json).toEqual(withContext("load brew-tea@1`"));
  expect(stderr).toContain("not on this machine");
});

test("works with a viewer's token, and a prompt past the message limit", async ({ tenant }) => {
  await createSkills(tenant.client);
  const env = { ...ownCache(), SKILLPLANE_TOKEN: await tenant.tokenFor("viewer") };

  const { json } = await tenant.cli(SLOW_HOOK, {
    env,
    input: event(asks.tea + " ".repeat(300_000)),
  });

  expect(json).toEqual(withContext(tea.content));
});

test("points to a local skill that would pass Claude Code's cap, even in a ZIP", async () => {
  const text = skillMd(tea.name, tea.summary, "", "Wait. ".repeat(3000));
  const zip = writeZip([{ path: "SKILL.md", bytes: Buffer.from(text), executable: false }], {});
  const root = folder({ "skills/brew-tea/SKILL.md": text, "tea.zip": zip });

  for (const path of ["skills", "tea.zip"]) {
    const options = { cwd: root, env: ownCache(), input: event(asks.tea) };
    const { json } = await run([...SLOW_HOOK, "--dir", path], options);

    const context = json.hookSpecificOutput.additionalContext;
    expect(readFileSync(JSON.parse(/read (".+")/.exec(context)[1]), "utf8")).toBe(text);
    expect(context.length).toBeLessThan(10_000);
    expect(context).not.toContain("load_skill");
  }
});

test("offers a shortlist with a command that prints the agent's version", async ({ tenant }) => {
  await createSkills(tenant.client, manyTeas);
  await tenant.client.pinToAgent({ agent: "cook", refs: manyTeas.map(({ name }) => name) });
  for (const { name } of manyTeas) await tenant.client.reviseSkill({ name, content: "Use a bag." });
  const env = { ...tenant.env, ...ownCache(), SKILLPLANE_TOKEN: await tenant.tokenFor("viewer") };

  const { json } = await run([...SLOW_HOOK, "--agent", "cook"], { env, input: event(asks.tea) });

  const context = json.hookSpecificOutput.additionalContext;
  const [, command, name, way] = /<skill_shortlist>.*?`(.+?)`.*?\n- (brew-(\w+)-tea)/s.exec(
    context,
  );
  const printed = execSync(command.replace("REF", name), { env, encoding: "utf8" });
  expect(printed).toContain(`the ${way} way`);
  expect(context).not.toContain(env.SKILLPLANE_TOKEN);
});

test("the command that it offers loads in the session, and tells the hook", async ({ tenant }) => {
  await createSkills(tenant.client, manyTeas);
  const env = { ...tenant.env, ...ownCache(), SKILLPLANE_TOKEN: await tenant.tokenFor("runtime") };

  const { json } = await run(SLOW_HOOK, { env, input: event(asks.tea) });

  const context = json.hookSpecificOutput.additionalContext;
  const [, command, name] = /<skill_shortlist>.*?`(.+?)`.*?\n- (brew-\w+-tea)/s.exec(context);
  const printed = execSync(command.replace("REF", name), { env, encoding: "utf8" });
  expect(printed).toContain(`Base directory for this skill: ${env.XDG_CACHE_HOME}`);
  expect((await tenant.client.listAllSelections()).selections).toMatchObject([
    { session: "claude-code:abc123", outcome: "recovered", misses: [{ name }] },
  ]);
  const named = await run(SLOW_HOOK, { env, input: event(`/${name}`) });
  expect(named.json).toEqual(withContext(`${name}@1 applies again`));
});

test("offers local skills by the paths of their files", async () => {
  const files = manyTeas.map(({ name, summary, content }) => [
    `my  skills/${name}/SKILL.md`,
    skillMd(name, summary, "", content),
  ]);
  const root = folder(Object.fromEntries(files));

  const { json } = await run([...SLOW_HOOK, "--dir", "."], {
    cwd: root,
    env: ownCache(),
    input: event(asks.tea),
  });

  const context = json.hookSpecificOutput.additionalContext;
  const [, way, path] = /<skill_shortlist>.*?brew-(\w+)-tea@1 is (".+?")/s.exec(context);
  expect(readFileSync(JSON.parse(path), "utf8")).toContain(`the ${way} way`);
});

test.for([
  ["a silent server", ["hook", "--timeout", "200"], event("hi"), "200 ms"],
  ["input that is not JSON", ["hook"], "hi", "UserPromptSubmit"],
  ["wrong usage", ["hook", "--colour"], event("hi"), "--colour"],
  ["wrong usage before the command", ["--colour", "hook"], event("hi"), "--colour"],
])("lets the turn go on after %s", async ([, args, input, cause]) => {
  const silent = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void silent.close());
  await once(silent, "listening");
  const env = {
    SKILLPLANE_URL: `http://127.0.0.1:${silent.address().port}`,
    SKILLPLANE_TOKEN: "t",
    ...ownCache(),
  };

  const { code, json } = await run(args, { env, input });

  expect(code).toBe(0);
  expect(json).toEqual({ systemMessage: expect.stringContaining(cause) });
});
