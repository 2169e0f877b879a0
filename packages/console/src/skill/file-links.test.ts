import { expect, test } from "vitest";
import { fileFinder } from "./file-links.ts";

const find = fileFinder(["SKILL.md", "forms.md", "references/a b.md", "references/Ü.md"]);

test.each([
  ["forms.md", "forms.md"],
  ["./forms.md#fields", "forms.md"],
  ["FORMS.md", "forms.md"],
  ["references/a%20b.md", "references/a b.md"],
  ["references/Ü.md", "references/Ü.md"],
  ["references/", "references/a b.md"],
])("%s leads to %s", (link, path) => {
  expect(find(link)).toBe(path);
});

test.each(["gone.md", "../forms.md", "/forms.md", "//host/forms.md", "#top", "100%", "mailto:a"])(
  "%s leads to no file",
  (link) => {
    expect(find(link)).toBeUndefined();
  },
);
