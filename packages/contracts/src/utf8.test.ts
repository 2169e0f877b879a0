import { expect, test } from "vitest";
import { parseJson } from "./json.ts";
import { decodeUtf8 } from "./utf8.ts";

test("drops a byte order mark unless asked, and changes nothing else", () => {
  const text = "thé ☕\r\n\uFFFD\uFEFF";
  const bytes = Buffer.from(`\uFEFF${text}`);

  expect(decodeUtf8("a.txt", bytes)).toBe(text);
  expect(decodeUtf8("a.txt", bytes, { keepByteOrderMark: true })).toBe(`\uFEFF${text}`);
});

test.for([
  ["is saved as UTF-16", Buffer.from("\uFEFFthé", "utf16le")],
  ["is saved as UTF-16", Buffer.from("\uFEFFthé", "utf16le").swap16()],
  ["is saved as UTF-16", Buffer.from("plan", "utf16le")],
  ["is saved as UTF-16", Buffer.from("plan", "utf16le").swap16()],
  ["is saved as UTF-32", Buffer.from("fffe000061000000", "hex")],
  ["is binary", Buffer.from("PK\x03\x04\0\0")],
  ["is not UTF-8: line 1 ", Buffer.from("thé\nok", "latin1")],
  ["is not UTF-8: line 4 ", Buffer.concat([Buffer.from("é\r\nb\rc\n"), Buffer.from([0xe9])])],
  ["is not UTF-8: line 1 ", Buffer.from("☕").subarray(0, 2)],
] as const)("refuses by name a file that %s", ([cause, bytes]) => {
  expect(() => decodeUtf8("a.txt", bytes)).toThrow(`a.txt ${cause}`);
});

test("a request body is refused for its encoding, and not as bad JSON", () => {
  const body = Buffer.from('{"message": "thé"}', "latin1");

  expect(() => parseJson(body)).toThrow("The request body is not UTF-8");
});
