import { Catalogue } from "@skillplane/catalogue";
import { expect, onTestFinished, test, vi } from "vitest";
import { CheckTracker } from "./check-tracker.ts";
import { Debounce } from "./debounce.ts";

const name = "tea";

function tenant() {
  const catalogue = new Catalogue();
  const scenarios = { lastEvent: null as string | null };
  const tracker = new CheckTracker(catalogue, "words-now");
  let count = 0;
  function happen(type, data) {
    const event = { type, data: { name, ...data }, id: `e${++count}`, metadata: {} };
    tracker.notice(event);
    catalogue.apply(event);
  }
  happen("SkillRegistered", {});

  return {
    tracker,
    happen,
    editScenarios() {
      scenarios.lastEvent = `s${++count}`;
      tracker.notice({ type: "ScenarioRemoved", id: scenarios.lastEvent, metadata: {} });
    },
    publish(number: number, gated = false) {
      happen("SkillVersioned", { number, gated });
      if (!gated) happen("SkillLabelled", { label: "current", number });
    },
    /** A new skill, as an import makes it. */
    bring(name: string, moreToCome: boolean, cause = "import") {
      happen("SkillRegistered", { name });
      happen("SkillVersioned", { name, number: 1, cause, moreToCome });
      happen("SkillLabelled", { name, label: "current", number: 1 });
    },
    /** Begins a check, and returns the function that records it. */
    check(passed: boolean, by: { scorer?: string } = { scorer: "words-now" }) {
      const { released, gated } = tracker.plan();
      const versions = [...released, ...gated].map((version) => ({ ...version, passed }));
      const seen = { catalogueEvent: catalogue.lastEvent.id, scenarioEvent: scenarios.lastEvent };
      return () => tracker.record({ data: { id: `c${++count}`, ...seen, ...by, versions } });
    },
  };
}

function stopTheClock() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
}

test("versions in a row are checked as one change, from what was current before them", () => {
  const { tracker, publish, check } = tenant();
  publish(1);
  check(true)();
  expect(tracker.plan()).toBeUndefined();

  publish(2);
  publish(3);

  expect(tracker.plan()).toEqual({ released: [{ name, from: 1, number: 3 }], gated: [] });
});

test("a version that comes during a check gets the next one", () => {
  const { tracker, publish, check } = tenant();
  publish(1);
  const finish = check(true);
  publish(2);
  finish();

  expect(tracker.plan().released).toEqual([{ name, from: 1, number: 2 }]);
});

test("a held version is checked again only when the catalogue or the scenarios change", () => {
  const { tracker, editScenarios, happen, publish, check } = tenant();
  publish(1, true);
  const slow = check(false);
  check(false)();
  expect(tracker.plan()).toBeUndefined();

  editScenarios();
  check(false)();
  happen("SkillHeld", {});
  check(false)();
  slow();

  expect(tracker.byId.size).toBe(4);
  expect(tracker.plan()).toBeUndefined();
});

test("a change that no check could notice brings no new one", () => {
  const { tracker, happen, publish, check } = tenant();
  publish(1, true);
  check(false)();

  happen("SkillDetailsChanged", {});

  expect(tracker.plan()).toBeUndefined();
});

test("a check's own releases leave its passes standing, and have its failures checked again", () => {
  for (const passed of [true, false]) {
    const { tracker, happen, publish, check } = tenant();
    publish(1, true);
    publish(2, true);
    check(passed)();

    happen("SkillVersionReleased", { number: 1, check: tracker.verdictOf(name, 1).check.id });

    expect(tracker.plan()?.gated).toEqual(passed ? undefined : [{ name, number: 2 }]);
  }
});

test("a purged version is neither checked nor compared with", () => {
  const { tracker, happen, publish, check } = tenant();
  publish(1);
  check(true)();
  publish(2);

  happen("SkillVersionPurged", { number: 1 });
  expect(tracker.plan().released).toEqual([{ name, number: 2 }]);
  happen("SkillVersionPurged", { number: 2 });
  expect(tracker.plan()).toBeUndefined();
});

test.each([{ scorer: "hybrid-earlier" }, {}])(
  "a version that waits is checked again after a check by another scorer (%o)",
  (by) => {
    const { tracker, publish, check } = tenant();
    publish(1, true);
    const [earlier, slow] = [check(false, by), check(true, by)];
    earlier();
    expect(tracker.verdictOf(name, 1)).toBeUndefined();

    check(false)();
    slow();

    expect(tracker.verdictOf(name, 1)).toMatchObject({
      passed: false,
      check: { scorer: "words-now" },
    });
    expect(tracker.plan()).toBeUndefined();
  },
);

test("another scorer's check of a released version stands", () => {
  const { tracker, publish, check } = tenant();
  publish(1);
  check(false, { scorer: "hybrid-earlier" })();

  expect(tracker.verdictOf(name, 1).check.scorer).toBe("hybrid-earlier");
  expect(tracker.plan()).toBeUndefined();
});

test("a version that failed is given up once a newer one is released", () => {
  const { tracker, happen, publish, check } = tenant();
  publish(1, true);
  check(false)();
  publish(2, true);
  expect(tracker.plan().gated).toHaveLength(2);

  happen("SkillVersionReleased", { number: 2 });

  expect(tracker.plan()).toBeUndefined();
});

test("a slow import gets one check, at its end", () => {
  stopTheClock();
  const { tracker, bring } = tenant();
  for (let batch = 0; batch < 30; batch++) {
    for (let skill = 0; skill < 50; skill++) bring(`skill-${batch}-${skill}`, true);
    vi.advanceTimersByTime(14_000);
    expect(tracker.due()).toBeUndefined();
  }

  bring("last", false);
  vi.advanceTimersByTime(10_000);

  expect(tracker.due().released).toHaveLength(1501);
});

test("an edit during an import is checked at once, alone, and only once", () => {
  stopTheClock();
  const { tracker, bring, publish, check } = tenant();
  bring("first", true);
  publish(1, true);
  vi.advanceTimersByTime(600);
  bring("second", true);
  expect(tracker.due()).toEqual({ released: [], gated: [{ name, number: 1 }] });

  check(false)();
  bring("third", true);
  vi.advanceTimersByTime(1000);

  expect(tracker.due()).toBeUndefined();
});

test("an import that is cut off is checked after a silence", () => {
  stopTheClock();
  const { tracker, bring } = tenant();
  bring("first", true);
  vi.advanceTimersByTime(6000);
  tracker.due();
  vi.advanceTimersByTime(600);

  expect(tracker.due().released).toEqual([{ name: "first", number: 1 }]);
});

test("the wait for a check ends soon after one edit, later after many, and in the end without a pause", () => {
  const debounce = new Debounce();
  debounce.extend(0, 1);
  expect([debounce.isOver(400), debounce.isOver(600)]).toEqual([false, true]);

  for (let version = 0; version < 200; version++) debounce.extend(1000, 1);
  expect([debounce.isOver(10_000), debounce.isOver(11_000)]).toEqual([false, true]);

  debounce.extend(120_000, 1);
  expect(debounce.isOver(120_000)).toBe(true);
});

test("a batch of calibrations gets one check, as soon as its last version has come", () => {
  stopTheClock();
  const { tracker, bring } = tenant();
  bring("green", true, "calibration");
  vi.advanceTimersByTime(2000);
  expect(tracker.due()).toBeUndefined();

  bring("black", false, "calibration");
  vi.advanceTimersByTime(1000);

  expect(tracker.due().released.map(({ name }) => name)).toEqual(["green", "black"]);
});
