import { expect, test } from "vitest";
import { loaded, OFFICE, offered, selectorOf, triggers } from "../testing/planning.ts";

const select = selectorOf([
  ...OFFICE,
  { name: "publish-release-notes", summary: "Post to the website.", implicit: false },
]);

test.for(["/publish-release-notes 2.4", "$publish-release-notes 2.4"])(
  "the words of the name in %j only offer another skill",
  (message) => {
    const plan = select(message);

    expect(loaded(plan)).toEqual(["publish-release-notes"]);
    expect(offered(plan)[0]).toBe("release-notes");
  },
);

test("the same words outside the name still load it", () => {
  const plan = select("write the release notes, then /publish-release-notes");

  expect(loaded(plan)).toEqual(["publish-release-notes", "release-notes"]);
});

test("a lowered bar does not let the words of a name load another skill", () => {
  const lenient = selectorOf([
    { name: "release-notes", summary: "Draft notes.", triggers: triggers({ threshold: 0.01 }) },
    { name: "ship-release", summary: "Deploy to production." },
  ]);

  expect(loaded(lenient("/ship-release"))).toEqual(["ship-release"]);
  expect(loaded(select("/publish-release-notes", { minConfidence: 0 }))).toEqual([
    "publish-release-notes",
  ]);
});
