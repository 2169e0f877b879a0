import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contentsOf, folder, skillMd } from "../support/files.ts";
import { run } from "../support/processes.ts";
import { bike, tea } from "../support/skills.ts";

const SOFT_WHEEL = "my back wheel is soft again every morning";
const jsonLines = (...rows: object[]) => rows.map((row) => JSON.stringify(row)).join("\n");

function project(more: Record<string, string> = {}) {
  const cwd = folder({
    "skills/brew-tea/SKILL.md": skillMd(tea.name, tea.summary),
    "skills/brew-tea/agents/skillplane.yaml": "# Ours.\ntriggers:\n  examples:\n    - cuppa\n",
    "skills/fix-puncture/SKILL.md": skillMd(bike.name, bike.summary),
    "skills/fit-tyre/SKILL.md": skillMd("fit-tyre", "Fit a bicycle tyre and its inner tube."),
    "skills/deploy/SKILL.md": skillMd("deploy", "Deploy.", "disable-model-invocation: true\n"),
    ...more,
  });
  return { cwd, cli: (...args: string[]) => run([...args, "--dir", "skills", "--json"], { cwd }) };
}

test("a folder's skills get the examples that they lack, and are then selected by them", async () => {
  const { cwd, cli } = project({
    "new.jsonl": jsonLines(
      { name: bike.name, examples: [SOFT_WHEEL] },
      { name: tea.name, examples: ["Cuppa", "put the kettle on"] },
    ),
  });
  const before = contentsOf(cwd);

  expect((await cli("examples", "todo")).json).toMatchObject({
    total: 2,
    skills: [
      { name: "fit-tyre", rivals: [{ name: bike.name, summary: bike.summary }] },
      { name: bike.name, path: "skills/fix-puncture", rivals: [{ name: "fit-tyre" }] },
    ],
  });
  const dryRun = await cli("examples", "add", "new.jsonl", "--dry-run");
  expect(contentsOf(cwd)).toEqual(before);
  const added = await cli("examples", "add", "new.jsonl");

  expect(added.json).toEqual(dryRun.json);
  expect(added.json.skills).toMatchObject([{ added: 1 }, { added: 1 }]);
  expect(readFileSync(join(cwd, added.json.skills[1].path), "utf8")).toBe(
    "# Ours.\ntriggers:\n  examples:\n    - cuppa\n    - put the kettle on\n",
  );
  expect((await cli("examples", "todo")).json.skills).toMatchObject([{ name: "fit-tyre" }]);
  expect((await cli("select", SOFT_WHEEL)).json.selected).toMatchObject([{ name: bike.name }]);
});

test("a batch with an unknown skill, a secret or a broken file changes no folder", async () => {
  const { cwd, cli } = project({
    "skills/fit-tyre/agents/skillplane.yaml": "triggers: [unclosed\n",
    "new.jsonl": jsonLines(
      { name: bike.name, examples: [SOFT_WHEEL] },
      { name: "brew-coffee", examples: ["espresso"] },
      { name: tea.name, examples: [`my key is ghp_${"a1B2c3D4e5F6".repeat(3)}`] },
      { name: "fit-tyre", examples: ["new tyre"] },
    ),
  });
  const before = contentsOf(cwd);

  const { code, stderr, stdout } = await cli("examples", "add", "new.jsonl");

  expect(code).toBe(1);
  expect(stdout + stderr).toMatch(/brew-coffee: There is no.*brew-tea: .*secret.*fit-tyre: /s);
  expect(contentsOf(cwd)).toEqual(before);
});

test("the shipped skill installs for agents, is sound, and replaces no edit unasked", async () => {
  const cwd = folder();
  const cli = (...args: string[]) => run([...args, "--json"], { cwd });
  const linked = join(cwd, ".claude/skills/write-skill-examples/SKILL.md");

  const { json } = await cli("examples", "install-skill");

  const shipped = readFileSync(linked, "utf8");
  expect(shipped).toContain("skillplane examples todo --json");
  expect((await cli("lint", json.path)).json.skills).toMatchObject([{ findings: [] }]);
  expect((await cli("examples", "install-skill")).code).toBe(0);

  writeFileSync(linked, "Edited.");
  expect((await cli("examples", "install-skill")).code).toBe(1);
  expect(readFileSync(linked, "utf8")).toBe("Edited.");
  expect((await cli("examples", "install-skill", "--force")).code).toBe(0);
  expect(readFileSync(linked, "utf8")).toBe(shipped);
  expect(readdirSync(join(cwd, ".agents"))).toContainEqual(expect.stringMatching(/^replaced-/));
});
