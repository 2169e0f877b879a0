import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { hashToken, Tokens } from "./tokens.ts";

/** Tokens over a log that reaches them only when they ask. */
function following() {
  const log = { unread: [], reads: 0 };
  const follow = ({ apply }) => ({
    async catchUp() {
      log.reads++;
      apply(log.unread.splice(0));
    },
  });
  return { log, tokens: new Tokens({ follow } as never, undefined, Date) };
}

test("a flood of unknown tokens shares a few reads, and a new token is still found", async () => {
  const { log, tokens } = following();
  const began = performance.now();
  const guesses = [];
  for (let guess = 0; guess < 2000; guess++) {
    guesses.push(tokens.authenticate(`guess-${guess}`).catch((problem) => problem.code));
    await nextTurn();
  }
  const data = { id: "1", name: "new", tenant: "default", scope: "viewer", hash: hashToken("new") };
  log.unread.push({ type: "TokenCreated", data, time: "", metadata: {} });

  expect(await tokens.authenticate("new")).toMatchObject({ name: "new" });

  expect(new Set(await Promise.all(guesses))).toEqual(new Set(["unauthenticated"]));
  expect(log.reads).toBeLessThanOrEqual(2 + (performance.now() - began) / 40);
});
