import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  Exclusions,
  findSkills,
  findSkillsInZip,
  globOf,
  readSkill,
  type Skipped,
  writeZip,
} from "../index.ts";
import { file, readAll, skillMd, tree } from "../testing/skills.ts";
import { zipOf } from "../testing/zips.ts";

type Files = Record<string, string>;

const skillsAt = (...folders: string[]) =>
  Object.fromEntries(folders.map((path) => [`${path}/SKILL.md`, skillMd(path.split("/").at(-1))]));
const under = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const asZip = (zip: Uint8Array) => join(tree({ "kit.zip": zip }), "kit.zip");

async function search(path: string) {
  const skipped: string[] = [];
  const onSkipped = ({ reason, path }: Skipped) =>
    skipped.push(`${reason} ${path.replace(/^kit-main\/?/, "")}`.trim());
  const { skills, refusals } = await readAll(findSkills(path, { onSkipped }));
  const filesOf = skills.map(({ name, files }) => [name, files.map((each) => each.path)]);
  return { skills: Object.fromEntries(filesOf), skipped, refusals };
}

describe.for([
  ["a folder", (files: Files) => tree(files)],
  ["a ZIP", (files: Files) => asZip(zipOf(files))],
  ["a ZIP with a wrapper", (files: Files) => asZip(zipOf(under("kit-main", files)))],
] as const)("in %s", ([, pack]) => {
  const top = { "SKILL.md": skillMd("kit") };

  test("a SKILL.md at the top does not hide the skills below it", async () => {
    const files = {
      ...top,
      ...skillsAt("skills/mow", "skills/mow/part", "extra/rake", "examples/starter"),
      "skills/README.md": "",
    };

    expect(await search(pack(files))).toEqual({
      skills: {
        kit: ["SKILL.md", "examples/starter/SKILL.md", "skills/README.md"],
        mow: ["SKILL.md", "part/SKILL.md"],
        rake: ["SKILL.md"],
      },
      skipped: [],
      refusals: [],
    });
  });

  test.for([".git/HEAD", ".gitignore", ".claude-plugin/plugin.json"])(
    "with %s, the skills need no folder called skills",
    async (marker) => {
      const { skills } = await search(pack({ ...top, ...skillsAt("mow"), [marker]: "" }));

      expect(Object.keys(skills).sort()).toEqual(["kit", "mow"]);
    },
  );

  test("a plain skill keeps its parts, and says so", async () => {
    const found = await search(pack({ ...top, ...skillsAt("part", "references/skills/a") }));

    expect(found.skills).toEqual({
      kit: ["SKILL.md", "part/SKILL.md", "references/skills/a/SKILL.md"],
    });
    expect(found.skipped).toEqual(["nested part"]);
  });

  test("a top that is refused costs none of the others", async () => {
    const found = await search(pack({ "SKILL.md": "No frontmatter.", ...skillsAt("skills/mow") }));

    expect(found).toMatchObject({ skills: { mow: ["SKILL.md"] }, refusals: [expect.any(String)] });
  });

  test("a top that repeats a skill below it gives way", async () => {
    const found = await search(pack({ ...top, ...skillsAt("skills/kit"), "skills/kit/a.md": "" }));

    expect(found.skills).toEqual({ kit: ["SKILL.md", "a.md"] });
    expect(found.skipped).toEqual(["repeated"]);
  });

  test.for([
    ["a copy", `${skillMd("kit")}Run \`\${CLAUDE_SKILL_DIR}/scripts/mow.py\`.`],
    ["a pointer", `${skillMd("kit")}Follow ../../SKILL.md.`],
  ])("%s that needs the top's files gives way to the top", async ([, below]) => {
    const found = await search(
      pack({ ...top, "scripts/mow.py": "", "skills/kit/SKILL.md": below }),
    );

    expect(found.skills).toEqual({ kit: ["SKILL.md", "scripts/mow.py"] });
    expect(found.skipped).toEqual([expect.stringMatching(/^repeated skills.kit$/)]);
  });

  test("test fixtures are left out, and skills about testing are not", async () => {
    const fixtures = ["cli/testdata/a", "pkg/__fixtures__/skills/b", "tests/c"];
    const real = ["plugins/test/skills/d", "skills/qa/tests/e", "skills/fixtures", "testing/f"];

    const { skills, skipped } = await search(pack(skillsAt(...fixtures, ...real)));

    expect(Object.keys(skills)).toEqual(["d", "fixtures", "e", "f"]);
    expect(skipped).toEqual(fixtures.map((path) => `fixture ${path}`));
  });

  test("caches and environments are no part of a skill, whatever they are called", async () => {
    const own = ["SKILL.md", "references/pyvenv.cfg", "scripts/run.py", "venv/guide.md"];
    const made = [
      "scripts/__pycache__/run.cpython-312.pyc",
      "py312/pyvenv.cfg",
      "py312/bin/python",
      "scripts/conda/conda-meta/history",
      "scripts/conda/bin/python",
    ];
    const files = {
      ...under("tea", Object.fromEntries([...own, ...made].map((path) => [path, "\x7fELF"]))),
      ...under("tea", Object.fromEntries(own.map((path) => [path, skillMd()]))),
      ...skillsAt("env/Lib/vendored"),
      "env/pyvenv.cfg": "",
    };

    expect(await search(pack(files))).toEqual({ skills: { tea: own }, skipped: [], refusals: [] });
  });

  test("what a .gitignore matches is not read", async () => {
    const files = {
      ...skillsAt("tea", "dist/old"),
      ".gitignore": "\uFEFF.env\r\n/dist/\r\n*.log\r\n",
      "tea/.env": "",
      "tea/logs/.gitignore": "!kept.log",
      "tea/logs/kept.log": "",
      "tea/logs/run.log": "",
    };

    expect((await search(pack(files))).skills).toEqual({
      tea: ["SKILL.md", "logs/.gitignore", "logs/kept.log"],
    });
  });
});

test("a fixture is read when it is named, or packed by itself", async () => {
  const root = tree(skillsAt("tests/fixtures/a"));

  expect((await search(root)).refusals).toEqual([expect.stringContaining("Test fixtures")]);
  for (const path of [
    join(root, "tests/fixtures"),
    join(root, "tests/fixtures/a"),
    asZip(zipOf(skillsAt("fixtures/a"))),
  ]) {
    expect((await search(path)).skills).toEqual({ a: ["SKILL.md"] });
  }
});

test("an upload loses what its .gitignore matches, and is refused if those are too large", async () => {
  const files = { ...skillsAt("tea"), "tea/.env": "" };
  const upload = (text: string) =>
    readAll(findSkillsInZip(zipOf({ ...files, ".gitignore": text })));

  expect((await upload(".env")).skills[0]?.files).toHaveLength(1);
  expect((await upload(".env\n".repeat(300_000))).refusals).toEqual([
    expect.stringContaining(".gitignore files is larger"),
  ]);
});

test("an export keeps the files that its .gitignore matches", async () => {
  const files = [file(".gitignore", "*.log"), file("SKILL.md", skillMd()), file("sample.log")];

  const { skills } = await search(asZip(writeZip(files, { folder: "tea" })));

  expect(skills.tea).toEqual(files.map(({ path }) => path));
});

test("files sent one by one lose an environment too, with one finding", () => {
  const skill = readSkill([file("SKILL.md", skillMd()), file("e/pyvenv.cfg"), file("e/lib/a.py")]);

  expect(skill.files).toHaveLength(1);
  expect(skill.findings).toMatchObject([{ rule: "ignored-file" }]);
});

test("the top of a collection can be excluded alone", async () => {
  const root = tree({ "SKILL.md": skillMd("kit"), ...skillsAt("skills/mow") });
  const exclusions = new Exclusions([globOf("")]);

  expect((await readAll(exclusions.filter(findSkills(root)))).names).toEqual(["mow"]);
  expect(exclusions.unmatched).toEqual([]);
});
