import { createHash } from "node:crypto";
import { limits } from "@skillplane/contracts";
import { describe, expect, test } from "vitest";
import { digestOf, hasMarkupTag, readSkill, summarize } from "../index.ts";
import { file, refusalOf, rulesOf, skillMd, withFrontmatter } from "../testing/skills.ts";

const tea = file("SKILL.md", skillMd());
const hex = (digits) => Buffer.from(digits, "hex");

describe("files", () => {
  test("are sorted, cleared of junk and otherwise untouched", () => {
    const main = file("skill.md", skillMd());
    const junk = [".DS_Store", "a/._b", "node_modules/x/y.js", "Icon\r"].map((path) => file(path));
    const skill = readSkill([file("z", hex("00ff")), file("a/SKILL.md"), ...junk, main]);

    expect(skill.files).toEqual([tea, file("a/SKILL.md"), file("z", hex("00ff"))]);
    expect(new Set(rulesOf(skill))).toEqual(
      new Set(["ignored-file", "nested-skill", "file-name-case"]),
    );
  });

  test("the digest covers paths, exec bits and contents, in a fixed form", () => {
    const sha256 = (data) => createHash("sha256").update(data).digest("hex");
    const skill = readSkill([file("run", "x", true), tea]);

    expect(skill.digest).toBe(
      sha256(`644 ${sha256(tea.bytes)} SKILL.md\n755 ${sha256("x")} run\n`),
    );
    expect(digestOf(skill.entries.toReversed())).toBe(skill.digest);
  });

  test.each([
    [["../x"], "path traversal"],
    [["a\\..\\..\\x"], "path traversal"],
    [["../.DS_Store"], "path traversal"],
    [["/x"], "absolute"],
    [["C:/x"], "absolute"],
    [["a\0b"], "control character"],
    [["a\ud800"], "control character"],
    [["a//b"], "empty"],
    [["a/.GIT/config"], ".git"],
    [["git~1/config"], ".git"],
    [["a", "a"], "duplicate path"],
    [["Skill.md"], "duplicate path"],
    [["\u00e9", "e\u0301"], "duplicate path"],
    [["A", "a/b"], "duplicate path"],
  ])("%j is refused as unsafe", (paths, cause) => {
    const problem = refusalOf(() => readSkill([tea, ...paths.map((path) => file(path))]));

    expect(problem).toMatchObject({ code: "unsafe_package", extensions: { name: "tea" } });
    expect(problem.message).toContain(cause);
  });

  test("native executables are refused, and lookalikes are not", () => {
    const pe = hex(`4d5a${"00".repeat(58)}4000000050450000`);
    for (const bytes of [hex("7f454c4602"), hex("cffaedfe07"), hex("cafebabe00000002"), pe]) {
      expect(refusalOf(() => readSkill([tea, file("a.png", bytes)])).message).toContain("native");
    }
    const javaClass = file("A.class", hex("cafebabe00000041"));
    expect(readSkill([tea, javaClass, file("mz", "MZ: Mozambique\n".repeat(9))]).files).length(3);
  });

  test("a name that Windows cannot hold is a finding, and findings are bounded", () => {
    const odd = Array.from({ length: 50 }, (_, index) => file(`why?${index}`));

    expect(rulesOf(readSkill([tea, ...odd]))).toEqual(Array(10).fill("unportable-path"));
  });
});

test.each([
  ["no SKILL.md", "README.md", skillMd()],
  ["no frontmatter", "SKILL.md", "# Tea\n\n---\nA rule\n---\n"],
  ["no frontmatter", "SKILL.md", `Write this:\n\`\`\`\n${skillMd()}\`\`\`\n`],
  ["no frontmatter", "SKILL.md", "---js\n{ name: 'tea' }\n---\n"],
  ["never ends", "SKILL.md", "---\nname: tea\ndescription: Brews.\n"],
  ["no description", "SKILL.md", "---\nname: tea\ndescription: ~\n---\n"],
  ["no description", "SKILL.md", "---\nname: tea\n---\ndescription: In the body.\n---\n"],
  ["colour codes", "SKILL.md", skillMd().replace("description", "\x1b[32mdescription\x1b[0m")],
  ["beyond repair", "SKILL.md", skillMd("tea", "stray\n".repeat(1000))],
  ["no name", "SKILL.md", "---\ndescription: Brews.\n---\n"],
  ["UTF-16", "SKILL.md", Buffer.from(`\uFEFF${skillMd()}`, "utf16le")],
  ["UTF-16", "SKILL.md", Buffer.from(skillMd(), "utf16le").swap16()],
  ["binary", "SKILL.md", `${skillMd()}\0`],
  ["not UTF-8: line 7", "SKILL.md", Buffer.from(`${skillMd()}thé`, "latin1")],
])("an invalid skill is refused: %s", (cause, path, data) => {
  const problem = refusalOf(() => readSkill([file(path, data)]));

  expect(problem.code).toBe("invalid_skill");
  expect(problem.message).toContain(cause);
});

describe("limits", () => {
  const withYaml = (yaml) => [file("SKILL.md", skillMd("tea", `${yaml}\n`))];
  const nested = (depth) => withYaml(`x: ${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}`);
  const many = (count) => [tea, ...Array.from({ length: count - 1 }, (_, n) => file(`f${n}`))];
  const doubling = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);

  test.each([
    ["512 files", many(513)],
    ["16 MiB", [tea, file("big", new Uint8Array(limits.skillBytes))]],
    ["1 MiB", [file("SKILL.md", skillMd().padEnd(limits.skillMdBytes + 1))]],
    ["64 KiB", withYaml(`x: ${"y".repeat(limits.frontmatterBytes)}`)],
    ["512 bytes", [tea, file(`${"a/".repeat(256)}b`)]],
    ["64 levels", nested(65)],
    ["64 levels", nested(30_000)],
    ["100 aliases", withYaml(["a0: &a0 [x]", ...doubling].join("\n"))],
  ])("past %s is refused", (limit, files) => {
    const problem = refusalOf(() => readSkill(files));

    expect(problem.code).toBe("limit_exceeded");
    expect(problem.message).toContain(limit);
  });

  test("the limit itself is allowed", () => {
    expect(readSkill(many(512)).files).length(512);
    expect(readSkill(nested(64)).findings).toEqual([]);
  });
});

test.each([
  ["name: Green Tea", "green-tea", "green-tea", ["name-derived"]],
  ["name: tea", "drinks", "tea", ["name-mismatch"]],
  ["license: MIT", "Green_Tea", "green-tea", ["name-missing"]],
  ["name: 007", undefined, "007", []],
  ["name: claude-tea", undefined, "claude-tea", []],
  [`name: ${"a".repeat(63)}-b`, undefined, "a".repeat(63), ["name-derived"]],
])("%s in the folder %s names the skill %s", (line, folder, name, rules) => {
  const skill = readSkill(withFrontmatter(`${line}\ndescription: Brews.`), { folder });

  expect([skill.name, rulesOf(skill)]).toEqual([name, rules]);
});

test("a summary is cut by code points and holds no angle brackets", () => {
  const read = (text) => readSkill(withFrontmatter(`name: tea\ndescription: ${text}`));

  expect(read("🍵".repeat(1024)).findings).toEqual([]);
  const long = read(`Use <cup>${"🍵".repeat(1024)}`);
  expect(long.fields.summary).toBe(`Use ‹cup›${"🍵".repeat(1015)}`);
  expect(long.fields.summary).toBe(summarize(long.details.description));
  expect(rulesOf(long)).toEqual(["description-too-long", "description-markup"]);
});

test("tags are told from comparisons and addresses", () => {
  const tags = ["<b>", "</skill>", "<br/>", '<a\nhref="x">', "<!-- x -->", "<|end|>"];
  const others = ["a < b", "a < b and c > d", "x<3, y>2", "a -> b", "<ada@example.com>"];

  expect([...tags, ...others].filter(hasMarkupTag)).toEqual(tags);
});
