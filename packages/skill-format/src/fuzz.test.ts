import { isProblem } from "@skillplane/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { editSkill, findSkillsInZip, OWN_METADATA_PATH, readSkill } from "./index.ts";
import { awkwardText } from "./testing/arbitraries.ts";
import { file, readAll, skillMd } from "./testing/skills.ts";
import { asZip64, zipOf } from "./testing/zips.ts";

const stringsIn = (value) =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

function orProblem(action) {
  try {
    return action();
  } catch (error) {
    if (!isProblem(error)) throw error;
    return error;
  }
}

const mangledSkills = fc.tuple(fc.nat(120), awkwardText, awkwardText).map(([at, text, own]) => {
  const clean = skillMd("tea", "metadata:\n  version: 1\n  depends-on:\n    - a\nowner: ada\n");
  return [
    file("SKILL.md", clean.slice(0, at) + text + clean.slice(at)),
    file(OWN_METADATA_PATH, `triggers:\n  examples: ${own}`),
  ];
});

test("a mangled SKILL.md gives storable text or a Problem", () => {
  fc.assert(
    fc.property(mangledSkills, (files) => {
      const result = orProblem(() => readSkill(files, { folder: "tea" }));
      const texts = stringsIn([result.message, { ...result, files: [] }]);

      expect(texts.filter((text) => text.includes("\0") || !text.isWellFormed())).toEqual([]);
    }),
    { seed: 2, numRuns: 2000 },
  );
});

test("an edit to a mangled skill changes what it names and nothing else, or is refused", () => {
  const changes = { summary: "New", dependsOn: [], requiredTools: ["a"], maxToolCalls: 1 };
  fc.assert(
    fc.property(mangledSkills, (files) => {
      const before = orProblem(() => readSkill(files, { folder: "tea" }));
      const edit = { ...changes, triggers: { phrases: ["p"] } };
      const edited = orProblem(() => editSkill(files, edit));
      fc.pre(!isProblem(before) && !isProblem(edited));

      expect(readSkill(edited, { folder: "tea" })).toMatchObject({
        name: before.name,
        content: before.content,
        details: { ...before.details, description: "New" },
        fields: { ...changes, triggers: { ...before.fields.triggers, phrases: ["p"] } },
      });
    }),
    { seed: 3, numRuns: 500 },
  );
});

test("a mangled ZIP gives the true bytes or a Problem", async () => {
  const zip = zipOf({ "tea/SKILL.md": skillMd(), "tea/a": ["stored", { level: 0 }] });
  const byte = fc.oneof(fc.constantFrom(0, 0xff), fc.nat(255));
  const damage = fc.array(fc.tuple(fc.nat(), byte, fc.integer({ min: 1, max: 4 })), {
    minLength: 1,
    maxLength: 3,
  });

  await fc.assert(
    fc.asyncProperty(fc.constantFrom(zip, asZip64(zip, 2)), damage, async (clean, changes) => {
      const bytes = Buffer.from(clean);
      for (const [offset, value, length] of changes) {
        const start = offset % bytes.length;
        bytes.subarray(start, start + length).fill(value);
      }
      const { skills, refusals } = await readAll(findSkillsInZip(bytes));

      expect(skills.length + refusals.length).toBeGreaterThan(0);
      for (const skill of skills) expect(skill.content).toBe("Boil water.\n");
    }),
    { seed: 4, numRuns: 2000 },
  );
});
