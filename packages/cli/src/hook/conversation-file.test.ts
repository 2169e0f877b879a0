import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { answerWith } from "./answer.ts";
import { cacheFolder } from "./cache-folder.ts";
import { wholeSection } from "./context.ts";
import { commitAnswer, conversationId, readConversation } from "./conversation-file.ts";
import { hookSkill } from "./testing/skills.ts";
import { temporaryFolder } from "./testing/temporary.ts";

const TEA = wholeSection(hookSkill("tea"));
const BIKE = wholeSection(hookSkill("bike"));

beforeEach(() => {
  vi.stubEnv("XDG_CACHE_HOME", temporaryFolder());
});

/** What hooks that run at once send, if each has come to one of these contexts. */
async function sentOf(...contexts: string[]): Promise<string[]> {
  const saved = await readConversation("s");
  const sent = contexts.map((context) => commitAnswer("s", saved, answerWith(context, saved)));
  return (await Promise.all(sent)).filter(Boolean);
}

test("of two hooks that come to the same skill, one sends it", async () => {
  expect(await sentOf(TEA, TEA)).toEqual([TEA]);
});

test("two hooks that come to different skills both send theirs", async () => {
  expect(await sentOf(TEA, BIKE)).toEqual([TEA, BIKE]);
});

test("a hook alone may send a skill again, as after a compaction", async () => {
  await sentOf(TEA);

  expect(await sentOf(TEA)).toEqual([TEA]);
});

test("the lock of a hook that was killed stops no skill, and is cleared", async () => {
  await sentOf(TEA);
  const folder = cacheFolder("conversations");
  const [file] = readdirSync(folder);
  mkdirSync(join(folder, `${file}.lock`));

  expect(await sentOf(BIKE)).toEqual([BIKE]);
  expect(readdirSync(folder)).toEqual([file]);
});

test("a hook on local skills keeps other notes than one on a server", () => {
  const input = { session_id: "s" };

  expect(conversationId(input, ["skills"])).not.toBe(conversationId(input));
});
