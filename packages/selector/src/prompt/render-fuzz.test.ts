import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "./render.ts";

const SEEDED = { seed: 1, numRuns: 1000 };

const name = fc.constantFrom("a", "b.c", "größe", "1-2", "__proto__", "constructor");
const noise = fc
  .array(
    fc.oneof(
      fc.constantFrom("{{", "}}", "{", "}", "{{a}}", " ", "\t", "\n", "$&", "$1", "$`", "\\", "|"),
      name,
      fc.string({ unit: "binary", maxLength: 3 }),
    ),
  )
  .map((parts) => parts.join(""));
const variables = fc.array(fc.tuple(name, noise)).map((entries) => new Map(entries));

test("without variables, any template is left as it is", () => {
  fc.assert(
    fc.property(noise, (template) => {
      expect(render(template, {})).toMatchObject({ content: template, filled: [] });
    }),
    SEEDED,
  );
});

test("each variable becomes exactly its value, whatever that holds", () => {
  const padding = fc.constantFrom("", " ", " \t");
  const prose = noise.map((text) => text.replaceAll("{", ""));
  const pieces = fc.array(fc.record({ prose, name, left: padding, right: padding }));
  fc.assert(
    fc.property(pieces, variables, (parts, values) => {
      const mark = ({ left, name, right }) => `{{${left}${name}${right}}}`;
      const template = parts.map((part) => part.prose + mark(part)).join("");
      const names = [...new Set(parts.map((part) => part.name))];

      expect(render(template, Object.fromEntries(values))).toEqual({
        content: parts.map((part) => part.prose + (values.get(part.name) ?? mark(part))).join(""),
        filled: names.filter((each) => values.has(each)),
        unknown: names.filter((each) => !values.has(each)),
      });
    }),
    SEEDED,
  );
});

test("the variables that a template asks for are the ones that it takes", () => {
  fc.assert(
    fc.property(noise, fc.jsonValue(), (template, value) => {
      const { unknown } = render(template, {});
      const all = Object.fromEntries(unknown.map((each) => [each, value]));

      expect(render(template, all)).toMatchObject({ filled: unknown, unknown: [] });
    }),
    SEEDED,
  );
});
