import { EventEmitter } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Watcher } from "./watcher.ts";

test("reads no more from a client until all the messages that it has are handled", async () => {
  let isPaused = false;
  const socket = Object.assign(new EventEmitter(), {
    OPEN: 1,
    pause: () => (isPaused = true),
    resume: () => (isPaused = false),
  });
  const answers = [];
  const calls = { call: () => new Promise((answer) => answers.push(answer)) };
  new Watcher(socket, { session: "chat" }, calls, console);
  async function answerOne() {
    await nextTurn();
    answers.shift()();
    await nextTurn();
  }

  for (const skillId of ["brew-tea", "fix-puncture"]) {
    socket.emit("message", Buffer.from(JSON.stringify({ type: "skill_enable", skillId })));
  }

  await answerOne();
  expect(isPaused).toBe(true);
  await answerOne();
  expect(isPaused).toBe(false);
});
