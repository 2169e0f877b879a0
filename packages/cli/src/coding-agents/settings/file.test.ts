import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../hook/testing/temporary.ts";
import { openSettings, saveAll } from "./file.ts";

test("what a client writes in the meantime is not overwritten", async () => {
  const path = join(temporaryFolder(), "settings.json");
  const file = await openSettings(path);
  file.settings.ours = true;
  writeFileSync(path, '{"theirs": true}');

  await expect(saveAll([file], 0o600)).rejects.toThrow("has just changed");
  expect(readFileSync(path, "utf8")).toBe('{"theirs": true}');
});
