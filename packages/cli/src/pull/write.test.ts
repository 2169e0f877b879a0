import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { git } from "@skillplane/skill-format";
import { expect, onTestFinished, test } from "vitest";
import { editsIn, writeEdits } from "./write.ts";

const file = (path: string, text: string) => ({
  path,
  bytes: Buffer.from(text),
  executable: false,
});
const [old, edited, added] = [
  file("a.txt", "old"),
  file("a.txt", "new"),
  file("evals/b.jsonl", "b"),
];

/** The folder of a skill with the file `old`, in a repository with this `.gitignore`. */
async function skillInRepository(ignored: string) {
  const root = mkdtempSync(join(tmpdir(), "skillplane-pull-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  await git(root, "init");
  writeFileSync(join(root, ".gitignore"), ignored);
  const folder = join(root, "skills", "knots");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, old.path), old.bytes);
  return folder;
}

test.for(["*.log", "skills/"])(
  "files are made and deleted where Git ignores %s",
  async (ignored) => {
    const folder = await skillInRepository(ignored);

    await writeEdits(await editsIn([folder], [old], [added]));

    expect(readdirSync(folder, { recursive: true })).toEqual(["evals", join("evals", "b.jsonl")]);
  },
);

test("a new file that Git would ignore is refused", async () => {
  const folder = await skillInRepository("*.jsonl");

  await expect(editsIn([folder], [old], [old, added])).rejects.toThrow("Git ignores");
});

test("a file that changed while the pull waited stops all of it", async () => {
  const folder = await skillInRepository("");
  const edits = await editsIn([folder], [old], [added, edited]);
  writeFileSync(join(folder, old.path), "mine");

  await expect(writeEdits(edits)).rejects.toThrow("has just changed");
  expect(readdirSync(folder)).toEqual([old.path]);
  expect(readFileSync(join(folder, old.path), "utf8")).toBe("mine");
});
