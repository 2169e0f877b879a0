import { expect, test } from "vitest";
import { withExamples } from "./with-examples.ts";

const given = { examples: ["Steep the oolong"], counterExamples: ["brew a pale ale"] };

test("new examples follow the skill's own, and each message is kept once", () => {
  const examples = withExamples(given, ["cuppa?", "steep  the OOLONG", "Cuppa?"]);

  expect(examples).toEqual(["Steep the oolong", "cuppa?"]);
});

test.for(["Brew a pale ale", "brew a pale ale!"])("the counter-example %j is refused", (text) => {
  expect(withExamples(given, ["cuppa?", text])).toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining(`"${text}" is a counter-example`),
  });
});

test("a skill cannot be taken past the most examples that an edit may set", () => {
  const many = Array.from({ length: 1000 }, (_, index) => `cup ${index}`);

  expect(withExamples(given, many.slice(1))).toHaveLength(1000);
  expect(withExamples(given, many)).toMatchObject({ code: "limit_exceeded" });
});
