import { describe, expect, test } from "vitest";
import { fired, indexed, indexOf, planOn, rank } from "../testing/ranking.ts";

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

describe("for a message equal to an example", () => {
  const message = "write the release notes";

  test("scores stay on one scale, and a rival that would have loaded is offered", () => {
    const view = indexOf([release, deploy({ examples: [message] })]).view();

    const { selected, shortlist } = planOn(view, message);

    expect(selected).toMatchObject([{ name: "deploy" }]);
    expect(selected[0].score).toBeLessThan(10);
    expect(shortlist).toMatchObject([{ name: release.name }]);
    expect(shortlist[0].confidence).toBeGreaterThan(0.05);
  });

  test("the skill comes first even among many rivals that score higher", () => {
    const phrases = ["write the", "the release", "release notes", "write", "notes"];
    const rivals = Array.from({ length: 30 }, (_, n) => indexed(`a${n}`, "Notes.", { phrases }));
    const skill = deploy({ examples: [message] });

    for (const view of [
      indexOf([...rivals, skill]).view(),
      indexOf(rivals).view({ substitutes: [skill] }),
    ]) {
      const [first, second] = rank(view, message).top(2);
      expect(first.skill.name).toBe("deploy");
      expect(second.score).toBeGreaterThan(first.score);
      expect(fired(view, message)[0]).toBe("deploy");
    }
  });

  test("a raised threshold neither stops the skill nor lets a rival load", () => {
    const view = indexOf([release, deploy({ examples: [message], threshold: 50 })]).view();

    expect(fired(view, message)).toEqual(["deploy"]);
  });

  test("every skill that has it loads, unless a substitute has dropped it", () => {
    const examples = [message];
    const index = indexOf([deploy({ examples }), indexed("audit", "Check it.", { examples })]);

    expect(fired(index.view(), message).sort()).toEqual(["audit", "deploy"]);
    expect(fired(index.view({ substitutes: [deploy({})] }), message)).toEqual(["audit"]);
  });
});

describe("one example of a skill with a long content", () => {
  const content = Array.from({ length: 600 }, (_, n) => `step${n}`).join(" ");
  const fixers = Array.from({ length: 20 }, (_, n) => indexed(`mend${n}`, `Fix fault${n}.`));
  const viewWith = (example) =>
    indexOf([
      ...fixers,
      indexed("sheets", "Edit tables.", { content, examples: [example] }),
    ]).view();

  test.for([
    ["fix the xls pls", "fix the xls"],
    ["fix the xls", "Hey, could you please fix this xls for me? Thanks"],
    ["redline the MSA from globex", "redline globex's MSA"],
    ["start the COE for tuesday", "start the COE"],
  ])("%j loads it for %j", ([example, message]) => {
    expect(fired(viewWith(example), message)).toEqual(["sheets"]);
  });

  test.for([
    ["fix the xls pls", "fix the sink pls"],
    ["fix the xls pls", "fix it pls"],
    ["fix the xls pls", "pls"],
    ["how long until we are broke", "how long until we are there"],
  ])("%j does not load it for %j", ([example, message]) => {
    expect(fired(viewWith(example), message)).toEqual([]);
  });

  test("ranks it first for a request in other words", () => {
    const [best] = rank(viewWith("fix the xls pls"), "my xls needs fixing before Monday").top(1);

    expect(best.skill.name).toBe("sheets");
    expect(best.reasons()).toContainEqual(
      expect.objectContaining({ field: "examples", matched: "xls" }),
    );
  });
});

test("an example of nothing but stop words fires", () => {
  expect(fired(indexOf([deploy({ examples: ["do it"] })]).view(), "Do it!")).toEqual(["deploy"]);
});

test("the words of examples count for other messages", () => {
  const view = indexOf([deploy({ examples: ["ship the canary"] })]).view();

  expect(rank(view, "a canary").of("deploy").reasons()).toMatchObject([{ field: "examples" }]);
});

test("an example's courtesies count for no other message", () => {
  const view = indexOf([deploy({ examples: ["hey, ship the canary pls"] })]).view();

  expect(rank(view, "hey, a joke pls").of("deploy").score).toBe(0);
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
