import { digestOf, entryOf } from "@skillplane/skill-format";
import { expect, test } from "vitest";
import { registryOf } from "./registry.ts";

test("a server's name for a skill cannot lead out of the skills' folder", async () => {
  const registry = registryOf(() => ({ getSkill: async () => ({ name: "../../src" }) }));

  await expect(registry.find("tea")).rejects.toThrow(/path traversal/);
});

test("nor can a file's path, even if the digest agrees with it", async () => {
  const path = "../../../README.md";
  const digest = digestOf([entryOf({ path, bytes: Buffer.alloc(0), executable: false })]);
  const files = [{ path, data: "", executable: false }];
  const registry = registryOf(() => ({ exportSkill: async () => ({ files }) }));

  await expect(registry.download({ ref: "tea@1", version: { digest } })).rejects.toThrow(
    /path traversal/,
  );
});
