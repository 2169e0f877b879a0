import { existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  checkoutDigest,
  entryOf,
  holdsCheckout,
  readCheckout,
  removeFromFolder,
  restoreExecBits,
} from "../index.ts";
import { file, tree } from "../testing/skills.ts";

const BY_PRODUCTS = {
  "tea/node_modules/x/index.js": "",
  "tea/lib/__pycache__/a.cpython-312.pyc": "",
  "tea/env/pyvenv.cfg": "",
  "tea/env/bin/activate": "",
};

test.each([
  ["LF as CRLF", "a\nb\n", "a\r\nb\r\n", true],
  ["CRLF as LF", "a\r\nb\r\n", "a\nb\n", true],
  ["mixed line ends as CRLF", "a\nb\r\n", "a\r\nb\r\n", true],
  ["another text", "a\nb\n", "a\r\nc\r\n", false],
  ["one more line", "a\nb\n", "a\nb\n\n", false],
  ["a binary file with other line ends", "\0\n", "\0\r\n", false],
])("%s", async (_, stored, onDisk, isSame) => {
  const folder = tree({ run: onDisk });
  const script = file("run", stored, true);

  expect(await holdsCheckout(folder, script)).toBe(isSame);
  expect(checkoutDigest(await readCheckout(folder)) === checkoutDigest([script])).toBe(isSame);
});

test("by-products are no part of a checkout, and a link or a repository makes it none", async () => {
  const root = tree({ "tea/a": "1", ...BY_PRODUCTS, "clone/.git/HEAD": "", "linked/a": "1" });
  symlinkSync("a", join(root, "linked/b"));

  expect(await readCheckout(join(root, "tea"))).toEqual([file("a", "1")]);
  expect(await readCheckout(join(root, "clone"))).toBeUndefined();
  expect(await readCheckout(join(root, "linked"))).toBeUndefined();
  expect(await holdsCheckout(join(root, "linked"), file("b", "1"))).toBe(false);
});

test("only scripts get their exec bit back", async () => {
  const folder = tree({ run: "", notes: "" });

  await restoreExecBits(folder, [file("run", "", true), file("notes")].map(entryOf));

  const isExecutable = (path: string) => (statSync(join(folder, path)).mode & 0o100) !== 0;
  expect(["run", "notes"].filter(isExecutable)).toEqual(["run"]);
});

test("a folder goes with its by-products once its files are removed", async () => {
  const folder = join(tree({ "tea/lib/a": "", ...BY_PRODUCTS }), "tea");

  expect(await removeFromFolder(folder, ["lib/a"])).toEqual([]);
  expect(existsSync(folder)).toBe(false);
});

test.each([
  ["lib/notes.md", "lib/notes.md"],
  ["lib/.git/HEAD", "lib/.git"],
])("a folder stays for %s", async (path, kept) => {
  const folder = tree({ "lib/a": "", "docs/b": "", [path]: "Mine." });

  expect(await removeFromFolder(folder, ["lib/a", "docs/b"])).toEqual([kept]);
  expect(readdirSync(folder)).toEqual(["lib"]);
  expect(existsSync(join(folder, path))).toBe(true);
});
