import { expect, test } from "vitest";
import { parsePickerQuery } from "./picker-query.ts";

test.each([
  ["green tea", "green tea", {}],
  ["Team:Kitchen tea source:a/b", "tea", { team: "Kitchen", source: "a/b" }],
  ['team:"Front desk"', "", { team: "Front desk" }],
  ["tea team:", "tea", {}],
  ["steam:iron", "steam:iron", {}],
])("%s is parted into words and a filter", (text, words, filter) => {
  expect(parsePickerQuery(text)).toEqual({ words, filter });
});
