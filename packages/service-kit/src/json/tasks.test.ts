import { expect, test } from "vitest";
import { encode, replyPayload } from "./tasks.ts";

const rows = (message: string) => Array.from({ length: 3000 }, () => ({ message }));

test("a thread parses a reply of many long strings, so that the event loop need not", () => {
  const reply = rows("x".repeat(2000));

  expect(Object.keys(replyPayload(encode(reply)))).toEqual(["value"]);
});

test("a reply of many short values comes back as JSON, which is quicker than a copy", () => {
  const reply = rows("x");

  expect(replyPayload(encode(reply))).toEqual({ json: JSON.stringify(reply) });
});
