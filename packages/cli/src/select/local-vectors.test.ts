import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { modelFolder } from "@skillplane/encoder/testing";
import { plainSkill, skillTexts } from "@skillplane/selector";
import { expect, onTestFinished, test, vi } from "vitest";
import { LOCAL_TENANT, withLocalEncoder } from "../encoder/local.ts";
import { localVectors, OUT_OF_TIME } from "./local-vectors.ts";

test("a selection that runs out of time leaves its work for the next", {
  timeout: 600_000,
}, async () => {
  vi.stubEnv("SKILLPLANE_ENCODER", await modelFolder());
  const cache = mkdtempSync(join(tmpdir(), "skillplane-cache-"));
  onTestFinished(() => rmSync(cache, { recursive: true }));
  vi.stubEnv("XDG_CACHE_HOME", cache);
  const skills = Array.from({ length: 2000 }, (_, number) =>
    plainSkill({ name: `tea-${number}`, summary: `Brews the tea of garden ${number}.` }),
  );
  const texts = skills.flatMap(skillTexts);
  const time = new AbortController();

  const answer = localVectors(
    skills,
    { message: "tea" },
    { signal: time.signal, showsProgress: false },
  );
  await expect.poll(() => readdirSync(cache), { timeout: 120_000 }).not.toEqual([]);
  time.abort();

  expect(await answer).toBe(OUT_OF_TIME);
  const stored = await withLocalEncoder(({ vectors }) => vectors.stored(LOCAL_TENANT, texts));
  expect(stored.size).toBeGreaterThan(0);
  expect(stored.size).toBeLessThan(texts.length);
});
