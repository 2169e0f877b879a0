import { expect, test } from "vitest";
import { Exclusions, globOf } from "./exclusions.ts";

const PATHS = ["pdf", "old/pdf", "old/xlsx", "#[a]*", "!b"];

async function keptBy(exclusions: Exclusions) {
  async function* found() {
    for (const path of PATHS) yield { source: path, folder: undefined, path, files: [] };
  }
  const kept = [];
  for await (const { path } of exclusions.filter(found())) kept.push(path);
  return kept;
}

test.for([
  [["pdf"], ["pdf", "old/pdf"]],
  [["./pdf"], ["pdf"]],
  [["**/pdf/**"], ["pdf", "old/pdf"]],
  [["old"], ["old/pdf", "old/xlsx"]],
  [["old/*", "!old/pdf"], ["old/xlsx"]],
  [["PDF"], []],
])("%j leaves out %j", async ([globs, excluded]) => {
  const kept = await keptBy(new Exclusions(globs));

  expect(PATHS.filter((path) => !kept.includes(path))).toEqual(excluded);
});

test.for(PATHS)("the glob of %s leaves out that folder alone", async (path) => {
  expect(await keptBy(new Exclusions([globOf(path)]))).toEqual(PATHS.filter((p) => p !== path));
});

test("the globs that matched nothing are known afterwards", async () => {
  const exclusions = new Exclusions(["old", "old/pdf", "skills/pdf"]);

  await keptBy(exclusions);

  expect(exclusions.unmatched).toEqual(["skills/pdf"]);
});
