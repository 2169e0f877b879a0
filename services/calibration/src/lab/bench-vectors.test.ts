import { expect, test } from "vitest";
import { BenchVectors } from "./bench-vectors.ts";

function setUp() {
  const fetched: string[] = [];
  const vectors = new BenchVectors(async (texts, kind) => {
    fetched.push(...texts.map((text) => `${kind} ${text}`));
    return texts.map((text) => Float32Array.of(text.length));
  });
  return { vectors, fetched };
}

test("what is held is fetched once, and dropped when it is no longer in use", async () => {
  const { vectors, fetched } = setUp();
  await vectors.hold("scenario", ["a", "bb", "bb"]);
  vectors.release();

  await vectors.hold("scenario", ["bb", "ccc"]);

  expect(fetched).toEqual(["scenario a", "scenario bb", "scenario ccc"]);
  expect(["a", "bb", "ccc"].map((text) => vectors.lookup(text)?.[0])).toEqual([undefined, 2, 3]);
});

test("what is borrowed lasts for one task, and is stored only if it comes to be held", async () => {
  const { vectors, fetched } = setUp();
  await vectors.hold("skill", ["example"]);

  await vectors.borrow(["example", "draft", "message"], "tried");
  await vectors.hold("scenario", ["message"]);
  expect(vectors.lookup("draft")).toBeDefined();
  vectors.release();

  expect(vectors.lookup("draft")).toBeUndefined();
  expect(fetched).toEqual(["skill example", "tried draft", "tried message", "scenario message"]);
});
