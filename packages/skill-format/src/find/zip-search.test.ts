import { limits } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { findSkills, findSkillsInZip } from "../index.ts";
import { readAll, skillMd, tree } from "../testing/skills.ts";
import { asZip64, lastRecord, renamed, withMode, zipOf } from "../testing/zips.ts";

const read = (zip) => readAll(findSkillsInZip(zip));
const pair = { "good/SKILL.md": skillMd("good"), "bad/SKILL.md": skillMd("bad") };

function tampered(change) {
  const zip = zipOf({ ...pair, "bad/x": "x".repeat(5000) });
  change(lastRecord(zip));
  return zip;
}

test.each([
  ["no wrapper", "", "/"],
  ["two wrappers", "repo-main/tea/", "/"],
  ["a leading dot", "./", "/"],
  ["backslashes", "tea\\", "\\"],
])("a ZIP with %s gives the skill, without junk", async (_, prefix, slash) => {
  const { skills } = await read(
    zipOf({
      "__MACOSX/tea/._SKILL.md": "junk",
      [`${prefix}.DS_Store`]: "junk",
      [`${prefix}SKILL.md`]: skillMd(),
      [`${prefix}bin${slash}`]: "",
      [`${prefix}bin${slash}brew`]: ["#!/bin/sh", withMode(0o100755)],
      [`${prefix}bin${slash}茶.sh`]: ["", { level: 0 }],
    }),
  );

  expect(skills.map((skill) => skill.entries)).toMatchObject([
    [
      { path: "SKILL.md" },
      { path: "bin/brew", executable: true },
      { path: "bin/茶.sh", executable: false },
    ],
  ]);
});

test.each([
  ["symlink", zipOf({ ...pair, "bad/x": ["SKILL.md", withMode(0o120777)] })],
  ["duplicate path", renamed(zipOf({ ...pair, "bad/one": "1", "bad/two": "2" }), "two", "one")],
  ["not UTF-8", renamed(zipOf({ ...pair, "bad/cafe": "" }), "cafe", "caf\x82")],
  ["encrypted", tampered((record) => record.writeUInt16LE(1, 8))],
  ["compression method 14", tampered((record) => record.writeUInt16LE(14, 10))],
  ["checksum", tampered((record) => record.writeUInt32LE(1, 16))],
  ["inflates past", tampered((record) => record.writeUInt32LE(10, 24))],
  ["16 MiB", tampered((record) => record.writeUInt32LE(2 ** 31, 24))],
  ["another name", tampered((record) => record.write("y", 50))],
])("a bad entry refuses only its skill: %s", async (cause, zip) => {
  expect(await read(zip)).toMatchObject({
    names: ["good"],
    refusals: [expect.stringContaining(cause)],
  });
});

test.each([
  ["path traversal", zipOf({ ...pair, "bad/../../x": "" })],
  ["path traversal", zipOf({ ...pair, "..\\x\\": "" })],
  ["absolute", zipOf({ ...pair, "/x": "" })],
  ["no SKILL.md", zipOf({ "README.md": "" })],
  ["no SKILL.md", zipOf({})],
  ["not a ZIP", zipOf(pair).subarray(0, -5)],
  ["overlap", tampered((record) => record.writeUInt32LE(9999, 20))],
  ["100000 entries", asZip64(zipOf(pair), 2 ** 31)],
  ["64 MiB", new Uint8Array(limits.uploadBytes + 1)],
])("the whole archive is refused: %s", async (cause, zip) => {
  expect(await read(zip)).toMatchObject({ names: [], refusals: [expect.stringContaining(cause)] });
});

test("skills that each fit are refused when together they unpack past the limit", async () => {
  const paths = Array.from({ length: 257 }, (_, index) => `s${index}/SKILL.md`);
  const zip = zipOf(Object.fromEntries(paths.map((path) => [path, "x"])));
  for (const { index } of zip.toString("latin1").matchAll(/PK/g)) {
    if (zip.readUInt32LE(index) === 0x02014b50) zip.writeUInt32LE(limits.skillMdBytes, index + 24);
  }

  expect((await read(zip)).refusals).toEqual([expect.stringContaining("256 MiB")]);
});

test("a long comment, a stored inner ZIP and ZIP64 are all read", async () => {
  const zip = zipOf({ ...pair, "good/inner.zip": [zipOf({ a: "a" }), { level: 0 }] });
  const commented = Buffer.concat([zip, Buffer.alloc(500, "c")]);
  commented.writeUInt16LE(500, zip.length - 2);

  expect((await read(commented)).names).toEqual(["bad", "good"]);
  expect((await read(asZip64(zip, 3))).names).toEqual(["bad", "good"]);
});

test("a tree and its ZIP give the same skills in the same order", async () => {
  const files = {
    "a-b/skill.md": skillMd("second"),
    "a/SKILL.md": skillMd("first"),
    "a/Docs/SKILL.md": skillMd("inner"),
    "a/.git/config": "",
    "a/node_modules/x/SKILL.md": skillMd("dependency"),
    "b/.venv/SKILL.md": skillMd("installed"),
    "b/.claude/skills/third/SKILL.md": "---\ndescription: Nameless.\n---\n",
    "README.md": "",
  };
  const fromTree = await readAll(findSkills(tree(files)));

  expect(fromTree.names).toEqual(["inner", "first", "second", "third"]);
  expect(await read(zipOf(files))).toEqual(fromTree);
});
