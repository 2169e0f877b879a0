import { Catalogue } from "@skillplane/catalogue";
import { expect, test } from "vitest";
import { Burst } from "./burst.ts";
import { CheckLedger } from "./ledger.ts";

const name = "tea";

function tenant() {
  const catalogue = new Catalogue();
  const scenarios = { lastEvent: null as string | null };
  const ledger = new CheckLedger(catalogue, scenarios);
  let count = 0;
  function happen(type, data) {
    const event = { type, data: { name, ...data }, id: `e${++count}`, metadata: {} };
    ledger.notice(event);
    catalogue.apply(event);
  }
  happen("SkillRegistered", {});

  return {
    ledger,
    scenarios,
    happen,
    publish(number: number, gated = false) {
      happen("SkillVersioned", { number, gated });
      if (!gated) happen("SkillLabelled", { label: "current", number });
    },
    /** Begins a check, and returns the function that records it. */
    check(passed: boolean) {
      const { released, gated } = ledger.plan();
      const versions = [...released, ...gated].map((step) => ({ ...step, passed }));
      const seen = { catalogueEvent: catalogue.lastEvent.id, scenarioEvent: scenarios.lastEvent };
      return () => ledger.record({ data: { id: `c${++count}`, ...seen, versions } });
    },
  };
}

test("versions in a row are checked as one step, from what was current before them", () => {
  const { ledger, publish, check } = tenant();
  publish(1);
  check(true)();
  expect(ledger.plan()).toBeUndefined();

  publish(2);
  publish(3);

  expect(ledger.plan()).toEqual({ released: [{ name, from: 1, number: 3 }], gated: [] });
});

test("a version that comes during a check gets the next one", () => {
  const { ledger, publish, check } = tenant();
  publish(1);
  const finish = check(true);
  publish(2);
  finish();

  expect(ledger.plan().released).toEqual([{ name, from: 1, number: 2 }]);
});

test("a held version is checked again only when the catalogue or the scenarios change", () => {
  const { ledger, scenarios, happen, publish, check } = tenant();
  publish(1, true);
  const slow = check(false);
  check(false)();
  expect(ledger.plan()).toBeUndefined();

  scenarios.lastEvent = "s1";
  check(false)();
  happen("SkillHeld", {});
  check(false)();
  slow();

  expect(ledger.byId.size).toBe(4);
  expect(ledger.plan()).toBeUndefined();
});

test("a version that failed is given up once a newer one is released", () => {
  const { ledger, happen, publish, check } = tenant();
  publish(1, true);
  check(false)();
  publish(2, true);
  expect(ledger.plan().gated).toHaveLength(2);

  happen("SkillVersionReleased", { number: 2 });

  expect(ledger.plan()).toBeUndefined();
});

test("a burst ends soon after one edit, later after many, and in the end without a pause", () => {
  const burst = new Burst();
  burst.extend(0, true);
  expect([burst.isOver(400), burst.isOver(600)]).toEqual([false, true]);

  for (let version = 0; version < 200; version++) burst.extend(1000, true);
  expect([burst.isOver(10_000), burst.isOver(11_000)]).toEqual([false, true]);

  burst.extend(120_000, true);
  expect(burst.isOver(120_000)).toBe(true);
});
