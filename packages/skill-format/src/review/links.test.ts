import { expect, test } from "vitest";
import { readSkill, type SkillFile } from "../index.ts";
import { file, rulesOf, skillMd } from "../testing/skills.ts";

const variable = (name: string) => `\${${name}}`;
const fenced = (code: string) => `\`\`\`\n${code}\n\`\`\``;
const skillWith = (body: string, ...others: SkillFile[]) =>
  readSkill([
    file("SKILL.md", `${skillMd("tea", "depends-on: kettle@^2\n")}${body}\n`),
    file("references/green tea.md"),
    ...others,
  ]);

test.for([
  ["link-outside", "See [the scale](../../docs/scale.md#top)."],
  ["link-outside", '![Pot](references/../../pot.png "A pot")'],
  ["link-outside", "[scale]: ../cups/scale.txt"],
  ["link-outside", "Read `../../rules.md`, and then [it](../../rules.md) again."],
  ["link-outside", "Read ../_shared/pots/{kind}.json."],
  ["link-outside", fenced("python ../../scripts/brew.py")],
  ["link-outside", fenced(`sh "${variable("CLAUDE_SKILL_DIR")}/../brew.sh"`)],
  ["link-outside", `Run ${variable("CLAUDE_PLUGIN_ROOT")}/a.py and $CLAUDE_PLUGIN_ROOT/b.py.`],
  ["link-to-skill", "See also [cups](../cups/SKILL.md)."],
  ["broken-link", "Fill in [the form](references/form.md)."],
  ["broken-link", "See [green](<references/Green Tea.md>)."],
  ["broken-link", "See [forms](FORMS.md)."],
])("%s: %j", ([rule, body = ""]) => {
  expect(rulesOf(skillWith(body))).toEqual([rule]);
});

test.for([
  "[Green](./references/green%20tea.md#pot), [all](references/) and [me](../tea/SKILL.md).",
  "It needs [the kettle](../kettle/references/boil.md).",
  "[Web](https://example.com/../scripts/a.md), [top](#top) and [root](/docs/a.md).",
  "Write `[title](../adr/0001.md)`, [text](url), [it](docs/setup.md) or [this](references/{a}.md).",
  "Refuse `../../etc/passwd`, import from `../lib/pot.ts`, and skip `src/.../scripts/a.md`.",
  fenced('[Home](../README.md)\nrun("../scripts/a.ps1")\ncd ../web'),
])("%j is no fault", (body) => {
  expect(skillWith(body).findings).toEqual([]);
});

test("other instructions are read from their own folder, and templates are not read", () => {
  const text = "[Back](../SKILL.md)\r\n[Out](../../rules.md)";
  const files = ["references/a.md", "assets/b.md", "README.md"].map((path) => file(path, text));

  expect(skillWith("", ...files).findings).toMatchObject([
    { rule: "link-outside", file: "references/a.md", line: 2 },
  ]);
});
