import { describe, expect, test } from "vitest";
import { loaded, OFFICE, offered, selectorOf, triggers } from "../testing/planning.ts";

const shows = {
  name: "show-picker",
  summary: "Recommend television shows.",
  triggers: triggers({
    examples: [
      "suggest a thriller series for the weekend",
      "a gripping thriller series on a streaming service",
      "which sitcom is streaming this month",
      "a sitcom with short episodes",
      "series with many seasons and episodes",
    ],
  }),
};
const films = {
  name: "film-finder",
  summary: "Find films by genre.",
  triggers: triggers({
    examples: [
      "suggest a thriller movie for the weekend",
      "a gripping thriller movie on a streaming service",
      "which western is streaming this month",
      "a western by a famous director",
      "movie with a twist by that director",
    ],
  }),
};
const FITS_BOTH = "gripping thriller streaming this weekend";

describe("given two short skills with similar examples", () => {
  const select = selectorOf([...OFFICE, shows, films]);

  test("a message that fits both offers both, and says why neither loads", () => {
    const plan = select(FITS_BOTH, { explain: ["show-picker"] });

    expect(loaded(plan)).toEqual([]);
    expect(offered(plan).toSorted()).toEqual(["film-finder", "show-picker"]);
    expect(plan.explained[0].why).toBe(
      "too close to film-finder to be sure, so it is only offered",
    );
  });

  test("the same message loads either one that has no such rival", () => {
    expect(loaded(selectorOf([...OFFICE, shows])(FITS_BOTH))).toEqual(["show-picker"]);
    expect(loaded(selectorOf([...OFFICE, films])(FITS_BOTH))).toEqual(["film-finder"]);
  });

  test("a message that one of them clearly leads loads that one", () => {
    expect(loaded(select("gripping sitcom series streaming this weekend"))).toEqual([
      "show-picker",
    ]);
  });

  test("a request for each of them loads both", () => {
    const plan = select(
      "recommend television shows, a sitcom series; find films by genre, a western movie",
    );

    expect(loaded(plan).toSorted()).toEqual(["film-finder", "show-picker"]);
  });
});
