import { expect, test } from "vitest";
import { fitLogit, yesOrNo } from "./logit.ts";

test("a logistic regression recovers the log-odds of the labels", () => {
  const group = (x, yes, no) => [
    yesOrNo({ bias: 1, x, unused: 0 }, true, yes),
    yesOrNo({ bias: 1, x, unused: 0 }, false, no),
  ];

  const weights = fitLogit([...group(0, 1000, 4000), ...group(1, 3000, 1000)]);

  expect(Object.keys(weights)).toEqual(["bias", "x"]);
  expect(weights.bias).toBeCloseTo(Math.log(1 / 4), 2);
  expect(weights.bias + weights.x).toBeCloseTo(Math.log(3), 2);
});

test("among several options, a feature's weight is the log of how much likelier it makes one", () => {
  const choice = (right, weight) => ({
    options: [1, 0, 0].map((x, at) => ({ features: { x }, isRight: at === right })),
    weight,
  });

  const { x } = fitLogit([choice(0, 5000), choice(1, 1000), choice(2, 1000)]);

  expect(x).toBeCloseTo(Math.log(5), 2);
});
