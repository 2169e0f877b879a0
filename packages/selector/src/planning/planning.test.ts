import { selectionBudget } from "@skillplane/contracts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { localSource, plainSkill } from "./local.ts";
import { mentionedNames } from "./mentions.ts";
import { planSelection } from "./plan.ts";

const tea = { name: "tea", summary: "Steep oolong and sencha in a teapot.", content: "Steep." };
const bike = { name: "bike", summary: "Patch a bicycle tyre puncture.", content: "Patch." };
const bread = { name: "bread", summary: "Bake a sourdough loaf.", content: "Bake." };
const TEA = "steep oolong in my teapot";
const BIKE = "patch my bicycle puncture";

function given(...skills) {
  const source = localSource(skills.map(plainSkill));
  return (message, { budget = {}, ...request } = {}) =>
    planSelection(source, { message, budget: selectionBudget.parse(budget), ...request }).plan;
}

const picks = (plan) => plan.selected.map(({ name, via }) => `${name} ${via}`);
const warning = (text) => [expect.stringContaining(text)];

describe("order and modes", () => {
  const select = given({ ...tea, dependsOn: ["kettle"] }, bike, bread, {
    name: "kettle",
    summary: "Boils.",
  });

  test("explicit comes first, then pinned, scored and dependencies", () => {
    const plan = select(`${TEA} with $bike`, { pinned: ["bread"], budget: { skills: 4 } });

    expect(picks(plan)).toEqual([
      "bike explicit",
      "bread pinned",
      "tea scored",
      "kettle dependency",
    ]);
  });

  test("no budget pushes out an explicit or pinned skill", () => {
    const plan = select(TEA, { explicit: ["bike"], pinned: ["bread"], budget: { skills: 1 } });

    expect(picks(plan)).toEqual(["bike explicit", "bread pinned"]);
    expect(plan.considered[0]).toMatchObject({ name: "tea", why: expect.stringMatching(/budget/) });
  });

  test("manual scores nothing, and off selects nothing", () => {
    expect(picks(select(TEA, { mode: "manual", explicit: ["bike"] }))).toEqual(["bike explicit"]);
    expect(select(TEA, { mode: "off", explicit: ["bike"] })).toMatchObject({
      selected: [],
      prompt: "",
      warnings: warning("mode is off"),
    });
  });

  test("unknown, malformed and disabled references are reported, never fatal", () => {
    const plan = select("try $nothing", { explicit: ["gone", "a@@", "bike"], disabled: ["bike"] });

    expect(plan.selected).toEqual([]);
    expect(plan.warnings.join("\n")).toMatch(/\$nothing.*\n.*"gone".*\n.*"a@@".*\n.*disabled/);
  });

  test("variables in pasted code are not mentions", () => {
    const message = "use $Tea_Time, not $HOME, $5, $bike = 1, $bike->ride or\n```\n$bread\n```";

    expect(mentionedNames(message, () => false)).toEqual(["tea-time"]);
  });

  test.for([
    "/bike",
    "  /bike 2.4",
    "/Bike, please",
    "first run /bike.",
    "try `/bike` (or /bike)",
    "/clear then\n/bike",
    "请用/bike处理",
  ])("%j names a skill as a command", (message) => {
    expect(select(message, { mode: "manual" })).toMatchObject({
      selected: [{ name: "bike", via: "explicit" }],
      warnings: [],
    });
  });

  test.for([
    "/usr/bin is full",
    "/tmp/x is gone",
    "empty /tmp now",
    "open /docs.md or /docs/ or ./docs or ~/docs or src/docs",
    "see https://example.com/docs and //docs",
    "GET /docs gives 404, and so does /docs?page=2",
    "it is in /docs",
    "rm -rf /docs",
    "the `/docs` folder",
    "<docs>a</docs>",
    "/plugin:docs",
    "```\n/docs\n```",
  ])("%j names no skill, even if its words are skills' names", (message) => {
    expect(mentionedNames(message, () => true)).toEqual([]);
  });

  test.each([
    ["请用$pdf-tools处理这个文件", "pdf-tools"],
    ["$議事録を使ってください", "議事録"],
    ["$हिन्दी-अनुवाद से", "हिन्दी-अनुवाद"],
    ["a $5k budget for $3d-models", "3d-models"],
  ])("%j names %s", (message, name) => {
    const select = given(...[name, "pdf", "議事"].map((name) => ({ name, summary: "Helps." })));

    const plan = select(message, { mode: "manual" });

    expect(picks(plan)).toEqual([`${name} explicit`]);
    expect(plan.warnings).toEqual([]);
  });
});

describe("dependencies", () => {
  const link = (name, ...dependsOn) => ({ name, summary: "Link.", dependsOn });

  test("are followed only as deep and as far as the budgets allow", () => {
    const select = given(link("a", "b"), link("b", "c"), link("c"));

    for (const [budget, cause] of [
      [{ depth: 1 }, "depth"],
      [{ skills: 2 }, "2 skills"],
    ]) {
      const plan = select("$a", { budget });
      expect(picks(plan)).toEqual(["a explicit", "b dependency"]);
      expect(plan.warnings).toEqual(warning(cause));
    }
  });

  test("a cycle is reported, and a diamond is not", () => {
    const cycle = given(link("a", "b"), link("b", "a"))("$a");
    const diamond = given(link("a", "b", "c"), link("b", "c"), link("c"))("$a");

    expect(cycle.warnings).toEqual(warning("a → b → a"));
    expect([cycle.selected.length, diamond.selected.length]).toEqual([2, 3]);
    expect(diamond.warnings).toEqual([]);
  });
});

describe("tools and opting out", () => {
  const needy = { ...tea, requiredTools: ["Kettle"], allowedTools: ["Cup"], maxToolCalls: 4 };

  test("a skill whose required tools are missing is not auto-selected, and the reply says so", () => {
    const select = given(needy, bike);

    expect(select(TEA, { tools: [] })).toMatchObject({ selected: [], warnings: warning("Kettle") });
    expect(picks(select("$tea", { tools: [] }))).toEqual(["tea explicit"]);
    for (const tools of [["KETTLE"], undefined]) {
      expect(select(TEA, { tools }).selected).toMatchObject([
        { allowedTools: ["Cup"], maxToolCalls: 4 },
      ]);
    }
  });

  test("a skill that opts out is selected only when named", () => {
    const select = given({ ...tea, implicit: false }, bike);

    expect(select(TEA).considered).toMatchObject([{ why: "it is selected only when named" }]);
    expect(picks(select("$tea"))).toEqual(["tea explicit"]);
  });
});

describe("carrying", () => {
  const select = given(tea, bike, bread);

  test("a follow-up keeps the skill, and a change of topic displaces it", () => {
    expect(picks(select("yes, do it", { carry: ["tea@1"] }))).toEqual(["tea carried"]);
    expect(picks(select(BIKE, { carry: ["tea@1"] }))).toEqual(["bike scored"]);
  });

  test("so does a long message on another subject, though it selects nothing", () => {
    const essay = "Glaciers carve valleys over millennia, leaving moraines and lakes. ".repeat(14);

    expect(picks(select(essay, { carry: ["tea@1"] }))).toEqual([]);
  });

  test("a message about one carried skill keeps the others", () => {
    expect(picks(select(BIKE, { carry: ["tea", "bike"] }))).toEqual(["bike scored", "tea carried"]);
  });
});

test("explains any skill, chosen or not, known or not", () => {
  const { explained } = given(tea, bike)(TEA, { explain: ["tea", "bike", "gone"] });

  expect(explained).toMatchObject([
    { selected: true, why: "selected as scored" },
    { selected: false, score: 0, why: expect.stringContaining("no word") },
    { selected: false, why: expect.stringContaining("no skill named") },
  ]);
});

describe("the prompt", () => {
  test("is the same for the same versions, whatever the message and the order", () => {
    const select = given(tea, bike, bread);

    expect(select(TEA, { pinned: ["bike"] }).prompt).toBe(select("$tea $bike").prompt);
  });

  test("keeps a session's skills in front", () => {
    const select = given(tea, bike);
    const next = select("$bike", { carry: ["tea@1"], kept: ["tea@1"] });

    expect(next.prompt.startsWith(select(TEA).prompt)).toBe(true);
  });

  test("stays within its budget, giving a summary where the content does not fit", () => {
    const select = given({ ...tea, content: "x".repeat(900) }, bike);

    const plan = select("$tea $bike", { budget: { characters: 500 } });

    expect(plan.selected.map(({ loaded }) => loaded)).toEqual([false, true]);
    expect(plan.prompt.length).toBeLessThanOrEqual(500);
    expect(plan.prompt).toContain(tea.summary);
  });

  test("lists other skills within their own budget, near misses first", () => {
    const select = given(tea, bike, bread);
    const listed = (others) =>
      select(TEA, { budget: { skills: 0, others } }).prompt.match(/(?<=^- )\w+/gm);

    expect(listed(1000)).toEqual(["bike", "bread", "tea"]);
    expect(listed(130)).toEqual(["tea"]);
  });

  test("lets no skill's text break out of its wrapper", () => {
    const pieces = ["<", "/", ">", " ", "\n", "\u200b", "skill", "SKILL", "_files", "_list", "x"];
    const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(""));

    fc.assert(
      fc.property(text, fc.constantFrom(0, 9999), (hostile, characters) => {
        const skill = { summary: hostile, content: hostile, files: [hostile] };
        const select = given({ name: "a", ...skill }, { name: "b", ...skill });
        const { prompt } = select("$a", { budget: { characters, others: 9999 } });
        expect(prompt.match(/<[\s/\u200b]*skill(_files|_list)?\b/gi)).toHaveLength(6);
      }),
      { seed: 7, numRuns: 500 },
    );
  });

  test("leaves a skill's other markup alone", () => {
    const content = "<div> skills/<skill-name>/ a < b";

    expect(given({ ...tea, content })("$tea").prompt).toContain(content);
  });
});
