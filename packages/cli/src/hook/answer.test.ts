import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { answer } from "./answer.ts";
import { newConversation } from "./conversation.ts";
import { readHookInput } from "./protocol.ts";
import { hookSkill } from "./testing/skills.ts";
import { temporaryFolder } from "./testing/temporary.ts";

const STEPS = "Steps for tea.";
const CODEX = { turn_id: "1" };
const GEMINI = { hook_event_name: "BeforeAgent" };

/** A client's conversation with the hook. Any prompt selects `tea`, and "go on" as a carried skill. */
function start(promptFields = {}, pinned = []) {
  const [home, cwd] = [temporaryFolder(), temporaryFolder()];
  for (const name of ["CLAUDE_CONFIG_DIR", "CLAUDE_PROJECT_DIR", "CODEX_HOME"])
    vi.stubEnv(name, "");
  vi.stubEnv("HOME", home);
  const transcript = join(home, "transcript.jsonl");
  const tea = hookSkill("tea");
  const source = {
    select: async ({ message }) => ({
      plan: {
        selected: [
          { ...tea, via: message === "go on" ? "carried" : "scored" },
          ...pinned.map((skill) => ({ ...skill, via: "pinned" })),
        ],
        shortlist: [],
      },
      howToLoad: () => "",
    }),
    open: async (ref) => [tea, ...pinned].find((skill) => skill.ref === ref),
  };
  let state = newConversation();

  async function send(event: object) {
    const stdin = JSON.stringify({ session_id: "s", cwd, transcript_path: transcript, ...event });
    const result = await answer(readHookInput(stdin), state, async () => source);
    state = result.conversation;
    return result.context;
  }

  return {
    tea,
    home,
    cwd,
    transcript,
    send,
    say: (prompt: string) => send({ prompt, ...promptFields }),
    record(...records: object[]) {
      for (const record of records) appendFileSync(transcript, `${JSON.stringify(record)}\n`);
    },
    async compact(trigger: string) {
      await send({ hook_event_name: "PreCompact", trigger });
      return send({ hook_event_name: "SessionStart", source: "compact" });
    },
  };
}

function install(path: string, frontmatter = "") {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `---\nname: tea\n${frontmatter}---\nIts own steps.\n`);
}

const fromHook = (context: string) => ({
  attachment: { type: "hook_additional_context", content: [context] },
});
const nativeLoad = {
  isMeta: true,
  message: {
    content: [{ text: "Base directory for this skill: /p/.claude/skills/tea\n\nSteps." }],
  },
};

describe("a version", () => {
  test("is sent once, and only named when a later prompt selects it anew", async () => {
    const { say } = start();

    expect(await say("tea")).toContain(STEPS);
    expect(await say("go on")).toBe("");
    expect(await say("tea")).toMatch(
      /^The skill tea@1 applies again.*\/skills\/tea\/SKILL.md".\n$/,
    );
  });

  test("is sent again when its text has changed", async () => {
    const { say, tea } = start();
    await say("tea");

    tea.content = "New steps.";

    expect(await say("tea")).toContain("New steps.");
  });

  test.for([
    ["clear", true],
    ["compact", true],
    ["resume", false],
  ])("after a session's start by %s, is sent again: %s", async ([source, isSent]) => {
    const { say, send } = start();
    await say("tea");

    expect(await send({ hook_event_name: "SessionStart", source })).toBe("");

    expect((await say("tea")).includes(STEPS)).toBe(isSent);
  });

  test("is not sent to a forked session whose transcript has it", async () => {
    const context = await start().say("tea");
    const { say, record } = start();

    record(fromHook(context), { type: "assistant" });

    expect(await say("go on")).toBe("");
  });

  test("that is pinned is named again with a skill that a rewind may have lost", async () => {
    const { say } = start({}, [hookSkill("style")]);
    await say("tea");

    expect(await say("go on")).toBe("");
    expect(await say("tea")).toContain("style@1 applies again");
  });

  test("is named again if the user interrupted the prompt that brought it", async () => {
    const { say, record } = start();

    record(fromHook(await say("tea")));

    expect(await say("go on")).toContain("tea@1 applies again");
  });

  test("is sent if the model has read only a part of its file", async () => {
    const { say, record } = start();
    const file = { filePath: "/skills/tea/SKILL.md", numLines: 5, totalLines: 80 };

    record({ toolUseResult: { file } });

    expect(await say("tea")).toContain(STEPS);
  });

  test("is not sent for a notice", async () => {
    expect(await start().say("<task-notification>tea</task-notification>")).toBe("");
  });
});

describe("a compaction", () => {
  test("that interrupts a turn gets the turn's skills at once, and only then", async () => {
    const { say, compact, record } = start();
    record(fromHook(await say("tea")), { type: "assistant" });

    const context = await compact("auto");
    record({ subtype: "compact_boundary" }, fromHook(context), { type: "assistant" });

    expect(context).toContain(STEPS);
    expect(await say("go on")).toBe("");
  });

  test("that keeps the unanswered prompt keeps its skills", async () => {
    const { say, compact, record } = start();
    record(fromHook(await say("tea")));

    expect(await compact("auto")).toBe("");
    record({ subtype: "compact_boundary", compactMetadata: { preservedSegment: {} } });
    record({ type: "assistant" });
    expect(await say("go on")).toBe("");
  });

  test.for([
    [{}, { type: "system", subtype: "compact_boundary" }],
    [CODEX, { type: "compacted" }],
    [GEMINI, { $patch: { removeIds: ["1"] } }],
  ])("shows in the transcript, with no event: %j, %j", async ([fields, compaction]) => {
    const { say, record } = start(fields);
    await say("tea");

    record(compaction);

    expect(await say("go on")).toContain(STEPS);
    expect(await say("go on")).toBe("");
  });

  test("is assumed behind more new text than is worth reading", async () => {
    const { say, record } = start();
    await say("tea");

    record({ image: "x".repeat(33 * 1024 * 1024) });

    expect(await say("go on")).toContain(STEPS);
    expect(await say("go on")).toBe("");
  });

  test("counts once its line is whole, whatever damaged lines came before", async () => {
    const { say, transcript } = start();
    await say("tea");

    appendFileSync(transcript, 'null\n{"茶\n{"subtype":"compact_');
    expect(await say("go on")).toBe("");
    appendFileSync(transcript, 'boundary"}\n');
    expect(await say("go on")).toContain(STEPS);
  });
});

describe("a skill that the client loads itself", () => {
  test.for([
    [{}, "cwd", ".claude/skills/tea/SKILL.md", "/tea green"],
    [{}, "home", ".claude/skills/tea/SKILL.md", "/tea"],
    [{}, "cwd", ".claude/skills/named-otherwise/SKILL.md", "/tea"],
    [{}, "cwd", ".claude/commands/tea.md", "/tea"],
    [{}, "cwd", "unrelated.md", "/kitchen:tea"],
    [CODEX, "cwd", ".agents/skills/tea/SKILL.md", "make $tea"],
  ])("is not sent: %j, %s/%s, %j", async ([fields, root, path, prompt]) => {
    const client = start(fields);
    install(join(client[root], path));

    expect(await client.say(prompt)).toBe("");
    expect(await client.say("tea")).toBe("");
  });

  test.for([
    [".claude/skills/tea/SKILL.md", "", "make $tea"],
    [".claude/skills/tea/SKILL.md", "", "/bike /tea"],
    [".claude/skills/tea/SKILL.md", "user-invocable: false\n", "/tea"],
    [".agents/skills/tea/SKILL.md", "", "/tea"],
  ])("is sent if Claude Code will not load it: %s, %j, %j", async ([path, more, prompt]) => {
    const { say, cwd } = start();
    install(join(cwd, path), more);

    expect(await say(prompt)).toContain(STEPS);
  });

  test("is sent if Codex drops its own copy for a byte order mark", async () => {
    const { say, cwd } = start(CODEX);
    const path = join(cwd, ".agents/skills/tea/SKILL.md");
    install(path);
    writeFileSync(path, `\uFEFF${readFileSync(path, "utf8")}`);

    expect(await say("make $tea")).toContain(STEPS);
  });

  const codexLoad = { role: "user", content: [{ text: "<skill>\n<name>tea</name>" }] };
  const geminiLoad = { response: { output: '<activated_skill name="tea">' } };
  test.for([
    [{}, nativeLoad],
    [{}, { toolUseResult: { commandName: "tea" } }],
    [{}, { attachment: { type: "invoked_skills", skills: [{ name: "kitchen:tea" }] } }],
    [{}, { toolUseResult: { file: { filePath: "/skills/tea/SKILL.md" } } }],
    [CODEX, { type: "response_item", payload: codexLoad }],
    [GEMINI, { type: "user", content: [{ functionResponse: geminiLoad }] }],
  ])("is not sent after the model has asked for it: %j, %j", async ([fields, load]) => {
    const { say, record } = start(fields);

    record(load);

    expect(await say("tea")).not.toContain(STEPS);
  });

  test("is sent if only a subagent loaded it", async () => {
    const { say, record } = start();

    record({ ...nativeLoad, isSidechain: true });

    expect(await say("tea")).toContain(STEPS);
  });
});
