import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { buildGraph } from "../graph/modern-bert.ts";
import { modelFolder } from "../testing/model-folder.ts";
import { MAX_TOKENS } from "./identity.ts";
import { type EmbeddingModel, GRAPH_FILE, loadModel } from "./model.ts";
import { checkReferences, cosineToReference, REFERENCES } from "./references.ts";
import { dot } from "./vector.ts";

let model: EmbeddingModel;

beforeAll(async () => {
  model = await loadModel(await modelFolder());
  return model.close;
}, 900_000);

test("the graph is what `npm run encoder:graph` writes", () => {
  expect(readFileSync(GRAPH_FILE).equals(buildGraph())).toBe(true);
});

test.each(REFERENCES)("agrees with sentence-transformers on $text", async (reference) => {
  expect(model.tokenize(reference.text).join(" ")).toBe(reference.tokens);
  expect(await cosineToReference(model, reference)).toBeGreaterThan(0.995);
});

test("a text's vector does not depend on what was encoded before it", async () => {
  const first = await model.encode("Brew green tea");
  await model.encode("Something else, and rather longer than that was");

  expect(await model.encode("Brew green tea")).toEqual(first);
});

test.each([
  ["256 KiB of words", "tea ".repeat(65_536)],
  ["256 KiB with no space", "x".repeat(262_144)],
  ["256 KiB of one ideograph", "茶".repeat(87_000)],
  ["256 KiB of spaces", " ".repeat(262_144)],
  ["a pair of surrogates that the cut parts", `a${"😀".repeat(5000)}`],
  ["lone surrogates and a NUL", "\ud800 a \udfff\0"],
  ["names that every object has", "__proto__ constructor toString"],
])("encodes %s", async (_name, text) => {
  const tokens = model.tokenize(text);
  const vector = await model.run(tokens);

  expect(tokens.length).toBeLessThanOrEqual(MAX_TOKENS);
  expect(tokens.every(Number.isInteger)).toBe(true);
  expect(dot(vector, vector)).toBeCloseTo(1, 4);
});

test("text that spells a special token stays text", () => {
  const [start, end] = model.tokenize("");

  const inner = model.tokenize("<|startoftext|> hi <|return|>").slice(1, -1);

  expect(inner.filter((token) => token === start || token === end)).toEqual([]);
});

test("the check at the start refuses a model that computes wrongly", async () => {
  const wrong = { ...model, encode: () => model.encode("unrelated") };

  await expect(checkReferences(wrong)).rejects.toThrow("vector is wrong");
});
