import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { StreamCache } from "./stream-cache.ts";

const eventsFrom = (version: number, count: number) =>
  Array.from({ length: count }, (_, index) => ({ id: randomUUID(), version: version + index }));

test.each([
  ["has grown", 40, 5],
  ["went back", 30, 0],
  ["went back, and is as long again", 30, 10],
  ["went back, and is now longer", 30, 20],
])("a long stream that was read before is given as it is, when it %s", async (_, kept, added) => {
  let stream = eventsFrom(1, 40);
  const log = { readStream: async (_: string, afterVersion: number) => stream.slice(afterVersion) };
  const streamCache = new StreamCache(log as never);
  await streamCache.read("skill/acme/pdf");

  stream = [...stream.slice(0, kept), ...eventsFrom(kept + 1, added)];

  expect(await streamCache.read("skill/acme/pdf")).toEqual(stream);
});
