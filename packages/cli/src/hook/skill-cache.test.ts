import {
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { entryOf } from "@skillplane/skill-format";
import { beforeEach, expect, test, vi } from "vitest";
import { cacheFolder } from "./cache-folder.ts";
import { cacheSkill, SKILL_CACHE_LIMITS } from "./skill-cache.ts";
import { temporaryFolder } from "./testing/temporary.ts";

beforeEach(() => {
  vi.stubEnv("XDG_CACHE_HOME", temporaryFolder());
});

const filesOf = (text: string) => [
  { path: "SKILL.md", bytes: Buffer.from(text), executable: false },
  { path: "scripts/go.sh", bytes: Buffer.from("true"), executable: true },
];

function cache(text: string, limits = {}, download = async () => filesOf(text)) {
  const entries = filesOf(text).map(entryOf);
  return cacheSkill("tea", entries, download, { ...SKILL_CACHE_LIMITS, ...limits });
}

function lastUsed({ directory }: { directory: string }, daysAgo: number) {
  const time = new Date(Date.now() - daysAgo * 86_400_000);
  utimesSync(dirname(directory), time, time);
}

test("keeps a version's files by their content, for this user alone", async () => {
  const download = vi.fn(async () => filesOf("one"));

  const first = await cache("one", {}, download);
  const again = await cache("one", {}, download);
  const other = await cache("two");

  expect(again).toEqual(first);
  expect(download).toHaveBeenCalledOnce();
  expect(readFileSync(first.instructions, "utf8")).toBe("one");
  expect(readFileSync(other.instructions, "utf8")).toBe("two");
  expect(statSync(join(first.directory, "scripts/go.sh")).mode & 0o100).toBe(0o100);
  expect(statSync(cacheFolder("skills")).mode & 0o077).toBe(0);
});

test("hooks that run at once all get the whole folder", async () => {
  const texts = await Promise.all(
    Array.from({ length: 12 }, async () => readFileSync((await cache("one")).instructions, "utf8")),
  );

  expect(new Set(texts)).toEqual(new Set(["one"]));
  expect(readdirSync(dirname((await cache("one")).directory)).sort()).toEqual([".size", "tea"]);
});

test("restores a file that was changed", async () => {
  const { instructions } = await cache("one");
  writeFileSync(instructions, "own");

  await cache("one");

  expect(readFileSync(instructions, "utf8")).toBe("one");
});

test("refuses files other than the version's", async () => {
  await expect(cache("one", {}, async () => filesOf("two"))).rejects.toThrow("do not match");
});

test.for([{ entries: 2 }, { bytes: 15 }])(
  "drops the least recently used past %o",
  async (limits) => {
    const [one, two] = [await cache("one"), await cache("two")];
    lastUsed(one, 2);
    lastUsed(two, 1);
    await cache("one");

    const six = await cache("six", limits);

    expect([one, two, six].map(({ directory }) => existsSync(directory))).toEqual([
      true,
      false,
      true,
    ]);
  },
);

test("drops a version that has not been used for 30 days", async () => {
  const one = await cache("one");
  lastUsed(one, 31);

  await cache("two");

  expect(existsSync(one.directory)).toBe(false);
});
