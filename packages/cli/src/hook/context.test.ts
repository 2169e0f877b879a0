// biome-ignore-all lint/suspicious/noTemplateCurlyInString: skills write the variable so
import { expect, test } from "vitest";
import { contextOf } from "./context.ts";
import { CONTEXT_LIMITS } from "./protocol.ts";
import { hookSkill } from "./testing/skills.ts";

const limit = CONTEXT_LIMITS["claude-code"];

const offer = {
  shortlist: ["a", "b", "c", "d", "e"].map((name) => ({
    name,
    ref: `${name}@1`,
    summary: `${"Long. ".repeat(160)}The end.`,
  })),
  howToLoad: () => "Load it so.",
};

test("offers a shortlist whole when nothing is loaded", () => {
  const context = contextOf({ fresh: [], offer }, limit);

  expect(context.match(/The end\./g)).toHaveLength(5);
  expect(context).toContain("Load it so.");
  expect(context).not.toContain("apply to this request");
});

test.each([
  [7000, 5],
  [9000, 5],
  [9300, 2],
  [9700, 0],
])("beside a skill of %i characters, keeps all of it and offers the best %i", (length, count) => {
  const content = "p".repeat(length);

  const context = contextOf({ fresh: [hookSkill("tea", { content })], offer }, limit);

  expect(context.length).toBeLessThanOrEqual(limit.most);
  expect(context).toContain(content);
  expect(context.match(/(?<=^- )\w@1/gm) ?? []).toEqual(
    offer.shortlist.slice(0, count).map(({ ref }) => ref),
  );
});

test("fills in the skill's directory, whatever its path holds", () => {
  const place = { directory: "/a $& b", instructions: "/a $& b/SKILL.md" };
  const content = "Run ${CLAUDE_SKILL_DIR}/go.sh. </skill>";

  const context = contextOf({ fresh: [hookSkill("tea", { content, place })] }, limit);

  expect(context).toContain("Run /a $& b/go.sh. &lt;/skill>");
});

test("gives the path of a skill that does not fit, and the room to the next", () => {
  const long = hookSkill("tea", { content: "Run ${CLAUDE_SKILL_DIR}/go.sh. ".repeat(500) });

  const context = contextOf({ fresh: [long, hookSkill("bike")] }, limit);

  expect(context).toContain('read "/skills/tea/SKILL.md"');
  expect(context).toContain("CLAUDE_SKILL_DIR stands for the base directory");
  expect(context).toContain("Steps for bike.");
  expect(context).not.toMatch(/go\.sh|load_skill/);
});

test("counts bytes for Codex", () => {
  const parts = { fresh: [hookSkill("tea", { content: "茶".repeat(4000) })] };

  expect(contextOf(parts, limit)).toContain("茶");
  expect(contextOf(parts, CONTEXT_LIMITS.codex)).not.toContain("茶");
});

test("stays within the limit, in whole sections, however many skills are named", () => {
  const summary = "Long. ".repeat(170);
  const fresh = Array.from({ length: 100 }, (_, n) => hookSkill(`skill-${n}`, { summary }));

  const context = contextOf({ fresh, repeated: fresh, offer }, limit);

  expect(context.length).toBeLessThanOrEqual(limit.most);
  expect(context).toContain('name="skill-0"');
  expect(context.split("<skill ")).toHaveLength(context.split("</skill>").length);
});
