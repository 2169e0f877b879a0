import { expect, test } from "vitest";
import { fired, indexed, indexOf, rank } from "../testing/ranking.ts";

const release = indexed("release-notes", "Write release notes from merged changes.");
const changelog = indexed("changelog", "Keep a changelog of each release, with notes.");
const deploy = (triggers) => indexed("deploy", "Roll out a build.", triggers);

test("a message equal to an example ranks its skill first and fires", () => {
  const view = indexOf([release, deploy({ examples: ["Write the release notes."] })]).view();

  const [best] = rank(view, "  write  the RELEASE\nnotes?! ").top(3);

  expect(best).toMatchObject({ skill: { name: "deploy" }, trigger: "example" });
  expect(fired(view, "write the release notes")).toEqual(["deploy"]);
  expect(fired(view, "write the release notes today")[0]).toBe("release-notes");
});

test("an example of nothing but stop words fires", () => {
  expect(fired(indexOf([deploy({ examples: ["do it"] })]).view(), "Do it!")).toEqual(["deploy"]);
});

test("the words of examples count for other messages", () => {
  const view = indexOf([deploy({ examples: ["ship the canary"] })]).view();

  expect(rank(view, "a canary").of("deploy").reasons()).toMatchObject([{ field: "examples" }]);
});

test("a message equal to a counter-example never fires, and leaves the field to others", () => {
  const message = "write release notes for the changelog's merged changes";
  const triggers = { ...release.triggers, examples: [message], counterExamples: [message] };
  const view = indexOf([{ ...release, triggers }, changelog]).view();

  const match = rank(view, `${message}.`).of("release-notes");

  expect(match).toMatchObject({ score: 0, trigger: "counter-example" });
  expect(fired(view, message)).toEqual(["changelog"]);
});

test("the words of a counter-example count less for other messages, unless examples share them", () => {
  const scoreWith = (triggers) =>
    rank(
      indexOf([{ ...release, triggers: { ...release.triggers, ...triggers } }]).view(),
      "merged changes",
    ).of(release.name).score;
  const counterExamples = ["revert the merged changes"];

  expect(scoreWith({ counterExamples })).toBeLessThan(0.8 * scoreWith({}));
  expect(scoreWith({ counterExamples, examples: ["list merged changes"] })).toBeGreaterThan(
    scoreWith({ counterExamples }),
  );
});

test("a word that recurs in counter-examples alone counts against the skill", () => {
  const counterExamples = ["translate the release notes", "translate these notes", "translate it"];
  const skill = { ...release, triggers: { ...release.triggers, counterExamples } };

  for (const view of [indexOf([skill]).view(), indexOf([release]).view({ substitutes: [skill] })]) {
    expect(fired(view, "write release notes")).toEqual([release.name]);
    expect(fired(view, "write release notes, translated")).toEqual([]);
    const match = rank(view, "write release notes, translated").of(release.name);
    expect(match.reasons().reduce((sum, { score }) => sum + score, 0)).toBeCloseTo(match.score);
  }
});

test("a key phrase fires wherever it occurs, whole and in order", () => {
  const skill = deploy({ phrases: ["go live", "上线"] });
  const padding = "and so on ".repeat(3000);

  for (const view of [indexOf([skill]).view(), indexOf([]).view({ substitutes: [skill] })]) {
    expect(rank(view, `${padding}we are Going Live ${padding}`).of("deploy").reasons()).toEqual([
      { field: "phrases", matched: "Going Live", score: 1, share: 1 },
    ]);
    expect(fired(view, "明天上线吧")).toEqual(["deploy"]);
    expect(fired(view, "live and let go")).toEqual([]);
  }
});

test("hoarded phrases share their strength", () => {
  const phrases = Array.from({ length: 200 }, (_, n) => `word${n}`);

  expect(fired(indexOf([deploy({ phrases })]).view(), "word7 and word8")).toEqual([]);
});
