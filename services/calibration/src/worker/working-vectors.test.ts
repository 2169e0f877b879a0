import { expect, test } from "vitest";
import { WorkingVectors } from "./working-vectors.ts";

function setUp() {
  const fetched: string[] = [];
  const vectors = new WorkingVectors(async (texts, kind) => {
    fetched.push(...texts.map((text) => `${kind} ${text}`));
    return texts.map((text) => Float32Array.of(text.length));
  });
  return { vectors, fetched };
}

test("what is retained is fetched once, and dropped when it is no longer in use", async () => {
  const { vectors, fetched } = setUp();
  await vectors.retain("scenario", ["a", "bb", "bb"]);
  vectors.endTask();

  await vectors.retain("scenario", ["bb", "ccc"]);

  expect(fetched).toEqual(["scenario a", "scenario bb", "scenario ccc"]);
  expect(["a", "bb", "ccc"].map((text) => vectors.lookup(text)?.[0])).toEqual([undefined, 2, 3]);
});

test("a task's vectors last for that task, and are stored only if they come to be retained", async () => {
  const { vectors, fetched } = setUp();
  await vectors.retain("skill", ["example"]);

  await vectors.loadForTask(["example", "draft", "message"], "transient");
  await vectors.retain("scenario", ["message"]);
  expect(vectors.lookup("draft")).toBeDefined();
  vectors.endTask();

  expect(vectors.lookup("draft")).toBeUndefined();
  expect(fetched).toEqual([
    "skill example",
    "transient draft",
    "transient message",
    "scenario message",
  ]);
});
