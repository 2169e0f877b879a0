import fc from "fast-check";
import { expect, test } from "vitest";
import { deriveName } from "./name.ts";

test.for([
  ["debug_test_failure", "debug-test-failure"],
  ["Acme.Skill.DesignBlueprint", "acme-skill-design-blueprint"],
  ["PDF Tools", "pdf-tools"],
  ["PDFTools", "pdf-tools"],
  ["Merge PDFs", "merge-pdfs"],
  [" Café--Crème ", "cafe-creme"],
  ["周报 生成", "周报-生成"],
  ["?!", ""],
])("%s is the name %s", ([spelling, name]) => {
  expect(deriveName(spelling)).toBe(name);
});

test("a derived name derives to itself", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (spelling) => {
      expect(deriveName(deriveName(spelling))).toBe(deriveName(spelling));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
