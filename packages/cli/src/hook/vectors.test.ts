import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Encoder, encoderSettings, FolderVectorStore, VectorCache } from "@skillplane/encoder";
import { plainSkill } from "@skillplane/selector";
import { expect, onTestFinished, test, vi } from "vitest";
import { vectorsInTime } from "./vectors.ts";

test("an encoder that never answers is not waited for past the time", async () => {
  const cache = mkdtempSync(join(tmpdir(), "skillplane-cache-"));
  onTestFinished(() => rmSync(cache, { recursive: true }));
  vi.stubEnv("SKILLPLANE_ENCODER", cache);
  const never = new Promise(() => {});
  const encoder = new Encoder(encoderSettings({}), {
    startEngine: () => ({ ready: never, ended: never, encode: () => never, stop: () => {} }),
  });
  const local = { encoder, vectors: new VectorCache(encoder, new FolderVectorStore(cache)) };
  const tea = plainSkill({ name: "tea", summary: "Brews tea." });

  const lacking = await vectorsInTime(local, [tea], "a cuppa", performance.now() + 20);
  const lackingNone = await vectorsInTime(local, [], "a cuppa", performance.now() + 20);

  expect(lacking).toEqual({ warnings: [expect.stringContaining("being made")], needsFill: true });
  expect(lackingNone).toEqual({ warnings: [expect.stringContaining("needed more time")] });
});
