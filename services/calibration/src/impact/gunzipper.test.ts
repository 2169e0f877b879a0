import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { gunzipper } from "./gunzipper.ts";

const fileOf = (bytes: Buffer) => ({ path: "SKILL.md", bytes, executable: false });
const zipped = (text: string) => fileOf(gzipSync(text));

test("unzips files until together they reach the limit", () => {
  const gunzip = gunzipper(6);

  const texts = ["abcd", "ef", ""].map((text) => gunzip(zipped(text)).bytes.toString());

  expect(texts).toEqual(["abcd", "ef", ""]);
  expect(() => gunzip(zipped("g"))).toThrow("past the limit of 6 B");
});

test("refuses one file that is past the limit", () => {
  expect(() => gunzipper(1024)(zipped("a".repeat(100_000)))).toThrow("past the limit of 1 KiB");
});

test("names a file that is not gzipped", () => {
  expect(() => gunzipper(1024)(fileOf(Buffer.from("Text.")))).toThrow("SKILL.md is not gzipped");
});
