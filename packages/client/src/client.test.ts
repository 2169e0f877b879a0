import { operations, parseInput } from "@skillplane/contracts";
import { afterEach, expect, test, vi } from "vitest";
import { clientOver, createClient } from "./index.ts";

afterEach(() => vi.unstubAllGlobals());

test("whatever a user sends, a turn's request fits the limits and keeps both ends", async () => {
  const sent = [];
  const client = clientOver(async (_, input) => {
    sent.push(parseInput(operations.select.input, input));
    return { scorer: "words" };
  });
  const attachments = Array(101).fill({ name: `${"a".repeat(2000)}.pdf`, type: "b".repeat(2000) });
  const fitting = "a".repeat(200_000);

  await client.selectForTurn({ message: `First ${"茶".repeat(100_000)} last`, attachments });
  await client.selectForTurn({ message: fitting });

  expect(sent[0].message).toMatch(/^First 茶+\n茶+ last$/);
  expect(sent[0].attachments[99].name).toMatch(/a\.pdf$/);
  expect(sent[1].message).toBe(fitting);
});

test.each([
  [200, "application/json", "{"],
  [200, "application/json", "null"],
  [200, "application/json", '{"status": "down for maintenance"}'],
  [502, "application/problem+json", "Bad Gateway"],
])("a turn goes on when a proxy answers %i with %s: %s", async (status, type, body) => {
  vi.stubGlobal(
    "fetch",
    async () => new Response(body, { status, headers: { "content-type": type } }),
  );
  const client = createClient({ url: "http://127.0.0.1:4280", token: "token" });

  expect(await client.selectForTurn({ message: "hello" })).toMatchObject({
    scorer: "none",
    prompt: "",
  });
});
