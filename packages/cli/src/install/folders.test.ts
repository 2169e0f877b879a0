import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { claudeLink, setAside } from "./folders.ts";

test("CLAUDE_CONFIG_DIR moves a global link, and what it replaces is kept in the root", async () => {
  const base = mkdtempSync(join(tmpdir(), "skillplane-folders-"));
  onTestFinished(() => rmSync(base, { recursive: true }));
  const [home, project, config] = ["home", "project", "config"].map((name) => join(base, name));
  vi.stubEnv("HOME", home);
  vi.stubEnv("CLAUDE_CONFIG_DIR", config);

  const link = claudeLink(home, "tea");
  expect(link).toBe(join(config, "skills", "tea"));
  expect(claudeLink(project, "tea")).toBe(join(project, ".claude", "skills", "tea"));

  mkdirSync(link, { recursive: true });
  writeFileSync(join(link, "SKILL.md"), "Mine.");
  const aside = await setAside(home, [link]);
  expect(readFileSync(join(aside, "config", "skills", "tea", "SKILL.md"), "utf8")).toBe("Mine.");
});
