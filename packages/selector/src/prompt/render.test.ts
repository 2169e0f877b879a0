import { expect, test } from "vitest";
import { render } from "./render.ts";

test("fills each variable once, and leaves unknown ones as they are", () => {
  const template = "{{ a }} {{b}} {{ n }} {{ none }} {{ constructor }} {{ a | upper }}";

  expect(render(template, { a: "{{b}} $&", b: "B", n: 2, none: null })).toEqual({
    content: "{{b}} $& B 2  {{ constructor }} {{ a | upper }}",
    filled: ["a", "b", "n", "none"],
    unknown: ["constructor"],
  });
});

test("refuses to blow a small template up past the limit", () => {
  expect(() => render("{{a}}".repeat(100_000), { a: "x".repeat(1e6) })).toThrow("16 MiB");
});
