import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { run } from "../support/processes.ts";
import { asks, tea } from "../support/skills.ts";

const treeOptions = () => {
  const tree = folder({
    "brew-tea/SKILL.md": skillMd(tea.name, tea.summary),
    "drafts/green-tea/SKILL.md": skillMd("green-tea", tea.summary),
  });
  return ["--dir", tree, "--prefix", "home", "--exclude", "drafts"];
};

test("examples names and leaves out skills as a sync does", async () => {
  const options = [...treeOptions(), "--json"];
  const batch = folder({ "a.jsonl": '{"name": "home-brew-tea", "examples": ["a cuppa"]}' });

  const todo = await run(["examples", "todo", ...options]);
  const added = await run(["examples", "add", join(batch, "a.jsonl"), ...options]);

  expect(todo.json.skills).toMatchObject([{ name: "home-brew-tea" }]);
  expect(added.json.skills).toMatchObject([{ name: "home-brew-tea", added: 1 }]);
});

test("so does the hook", async () => {
  const input = JSON.stringify({ prompt: asks.tea });

  const { stdout } = await run(["hook", ...treeOptions(), "--timeout", "60000"], { input });

  expect(stdout).toContain("home-brew-tea");
  expect(stdout).not.toContain("green-tea");
});
