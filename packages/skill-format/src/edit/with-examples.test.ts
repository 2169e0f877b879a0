import { expect, test } from "vitest";
import { withExamples } from "./with-examples.ts";

const given = { examples: ["Steep the oolong"], counterExamples: ["brew a pale ale"] };

test("new examples follow the skill's own, and each message is kept once", () => {
  const examples = withExamples(given, ["cuppa?", "steep  the OOLONG", "Cuppa?"]);

  expect(examples).toEqual(["Steep the oolong", "cuppa?"]);
});

test("a counter-example is refused as an example", () => {
  expect(withExamples(given, ["cuppa?", "Brew a pale ale"])).toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining('"Brew a pale ale" is a counter-example'),
  });
});

test("a skill cannot be taken past the most examples that an edit may set", () => {
  const many = Array.from({ length: 1000 }, (_, index) => `cup ${index}`);

  expect(withExamples(given, many.slice(1))).toHaveLength(1000);
  expect(withExamples(given, many)).toMatchObject({ code: "limit_exceeded" });
});
