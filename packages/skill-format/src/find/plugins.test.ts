import { join } from "node:path";
import { expect, test } from "vitest";
import { findSkills } from "../index.ts";
import { skillMd, tree } from "../testing/skills.ts";
import { zipOf } from "../testing/zips.ts";

const json = JSON.stringify;
const market = (...plugins) => json({ plugins });

async function pluginsIn(path: string) {
  const plugins = [];
  for await (const found of findSkills(path)) plugins.push(found.plugin);
  return plugins;
}

test.for([
  ["Claude Code's manifest", { "p/m/.claude-plugin/plugin.json": json({ name: "Mail" }) }, "mail"],
  ["Codex's manifest", { "p/m/.codex-plugin/plugin.json": json({ name: "mail" }) }, "mail"],
  ["Copilot's manifest", { "p/m/.github/plugin/plugin.json": json({ name: "mail" }) }, "mail"],
  ["a broken manifest's folder", { "p/m/.claude-plugin/plugin.json": "{" }, "m"],
  ["the skill's own manifest", { "p/m/skills/tea/plugin.json": json({ name: "mail" }) }, "mail"],
  [
    "the nearest manifest",
    { "plugin.json": json({ name: "all" }), "p/m/plugin.json": json({ name: "mail" }) },
    "mail",
  ],
  [
    "a marketplace's entry",
    { ".claude-plugin/marketplace.json": market(null, { name: "mail", source: "./p/m/" }) },
    "mail",
  ],
  [
    "an entry under a plugin root",
    {
      ".claude-plugin/marketplace.json": json({
        metadata: { pluginRoot: "./p" },
        plugins: [{ name: "mail", source: "m" }],
      }),
    },
    "mail",
  ],
  [
    "a Codex marketplace's entry",
    {
      ".agents/plugins/marketplace.json": market(
        { name: "mail", source: { source: "local", path: "./p/m" } },
        { name: "remote", source: { source: "git-subdir", path: "./p/m" } },
      ),
    },
    "mail",
  ],
  [
    "the entry that lists the skill",
    {
      ".claude-plugin/marketplace.json": market(
        { name: "mail", source: "./", skills: ["./p/m/skills/tea"] },
        { name: "chat", source: "./", skills: ["./other"] },
      ),
    },
    "mail",
  ],
  ["nothing", { "p/other/plugin.json": json({ name: "other" }) }, undefined],
] as const)("in a tree and in a ZIP, a plugin is named by %s", async ([, manifests, plugin]) => {
  const files = { ...manifests, "p/m/skills/tea/SKILL.md": skillMd() };

  expect(await pluginsIn(tree(files))).toEqual([plugin]);
  expect(await pluginsIn(join(tree({ "a.zip": zipOf(files) }), "a.zip"))).toEqual([plugin]);
});
