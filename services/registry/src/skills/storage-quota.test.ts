import type { Skill } from "@skillplane/catalogue";
import { expect, test } from "vitest";
import { StorageQuota } from "./storage-quota.ts";

const MiB = 1024 * 1024;
const files = (...digests: string[]) => digests.map((digest) => ({ digest, size: MiB }));
const version = (...digests: string[]) => ({ files: files(...digests) });
const purged = (stored: object) => ({ ...stored, purged: { reason: "too large" } });

/** A quota of 3 MiB that has seen one skill with each of these lists of versions in turn. */
function given(...states: object[][]) {
  const quota = new StorageQuota(3);
  const skills = states.map((versions) => ({ versions }) as unknown as Skill);
  for (const [index, skill] of skills.entries()) quota.observe("acme", skills[index - 1], skill);
  return quota;
}

const [first, second] = [version("a", "b"), version("b", "c")];

test("counts a file once, however many versions and paths hold it", () => {
  expect(given([first]).fits("acme", files("b", "c", "c"))).toBe(true);
  expect(() => given([first], [first, second]).check("acme", "tea", files("d"))).toThrow(
    '"tea" adds 1 MiB of files to the tenant\'s 3 MiB, which is past its limit of 3 MiB',
  );
});

test("a purge gives back the files that no other version holds", () => {
  const quota = given([first], [first, second], [purged(first), second]);

  expect(quota.fits("acme", files("d"))).toBe(true);
  expect(quota.fits("acme", files("d", "e"))).toBe(false);
});

test("a tenant past its limit may still use the files that it has", () => {
  expect(given([version("a", "b", "c", "d")]).fits("acme", files("a"))).toBe(true);
});

test("writes under way count until they are released", () => {
  const quota = given([first]);
  const release = quota.reserve("acme", "tea", files("c"));

  expect(() => quota.reserve("acme", "bread", files("d"))).toThrow("past its limit");
  release();
  expect(quota.fits("acme", files("d"))).toBe(true);
});
