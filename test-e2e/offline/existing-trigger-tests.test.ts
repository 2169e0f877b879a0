import { expect, test } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { run } from "../support/processes.ts";
import { asks, bike, tea } from "../support/skills.ts";

const skills = Object.fromEntries(
  [tea, bike].map(({ name, summary }) => [`skills/${name}/SKILL.md`, skillMd(name, summary)]),
);
const verdictsIn = ({ results }) =>
  results.map(({ scenario, verdict }) => [scenario.skill, scenario.shouldSelect, verdict]);

test("runs a skill's own tests, those of its siblings, the repository's and a given file's", async () => {
  const cwd = folder({
    ...skills,
    [`skills/${tea.name}/evals/evals.json`]: JSON.stringify([
      { question: asks.bike, expected_skill: `garage:${bike.name}` },
      { question: "hello", expected_skill: "elsewhere" },
    ]),
    [`evals/${tea.name}/trigger_tests.yaml`]: `should_trigger_prompts:\n- prompt: ${asks.tea}`,
    "evals/routing.yaml": `- {prompt: "${asks.tea} please", expected_skill: null}`,
    "evals/quality.yaml": "- {prompt: Make tea, expected: Tea}",
    "evals/results/routing.json": '[{"expected_skill": "gone"}]',
    "more.csv": "query,should_trigger\ngood morning,no",
  });

  const result = await run(
    ["test", `x-${bike.name}`, "--dir", ".", "--scenarios", "more.csv", "--prefix", "x", "--json"],
    { cwd },
  );

  const [ownTea, ownBike] = [`x-${tea.name}`, `x-${bike.name}`];
  expect(result).toMatchObject({ code: 1, json: { problems: [] } });
  expect(result.stderr).toContain('there is no skill named "elsewhere"');
  expect(verdictsIn(result.json)).toEqual([
    [ownTea, false, "pass"],
    [ownTea, false, "pass"],
    [ownBike, true, "pass"],
    [ownTea, true, "pass"],
    [ownBike, false, "pass"],
    [ownTea, false, "fail"],
  ]);
});

test("tests that are not run are never passed over in silence", async () => {
  const cwd = folder({
    ...skills,
    "evals/routing.yaml": "- {prompt: hello, expected_skill: gone}",
    [`skills/${tea.name}/evals/triggers.md`]: "## Should trigger\n- tea",
    [`skills/${tea.name}/evals/cases.yaml`]: "positive: [tea]\nnegative: [ale]",
    [`skills/${bike.name}/tests/cases.csv`]: "query,should_trigger\ntyre,yes",
    "tests/skills.yaml": "- {prompt: hello, expected_skill: null}",
  });

  const [whole, part] = await Promise.all([
    run(["test", "--dir", "."], { cwd }),
    run(["test", "--dir", "skills"], { cwd }),
  ]);

  expect(whole).toMatchObject({ code: 1, stdout: expect.stringContaining('named "gone"') });
  expect(part).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("triggers.md looks like trigger tests"),
    stderr: expect.stringContaining("routing.yaml may hold scenarios, but is outside skills"),
  });
  expect(whole.stderr).toContain("skills.yaml looks like trigger tests, in a place");
  expect(part.stdout).toContain("cases.csv looks like trigger tests, in a place");
  expect(part.stdout).toContain("cases.yaml looks like trigger tests, but may test output");
});

test("beside a SKILL.md at the top, a message that needs no skill must load none", async () => {
  const cwd = folder({
    ...skills,
    "SKILL.md": skillMd("kit"),
    "evals/routing.jsonl": [
      JSON.stringify({ query: asks.bike, skill: bike.name }),
      JSON.stringify({ query: asks.tea, skill: null }),
    ].join("\n"),
  });

  const { code, json } = await run(["test", "--dir", ".", "--json"], { cwd });

  expect(code).toBe(1);
  expect(verdictsIn(json)).toContainEqual([bike.name, true, "pass"]);
  expect(verdictsIn(json)).toContainEqual([tea.name, false, "fail"]);
});
