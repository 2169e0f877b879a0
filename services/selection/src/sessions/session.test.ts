import { operations } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { afterTurn, mergeRequest, newSession } from "./session.ts";

const tea = { name: "tea", ref: "tea@1", loaded: true };
const request = (fields) => operations.select.input.parse({ message: "go on", ...fields });

function afterScoringTea(turn) {
  const fresh = newSession("chat", { enabled: [], keepMessages: false });
  return afterTurn(fresh, [{ ...tea, via: "scored" }], turn);
}

/** Whether tea was carried into each follow-up, given the turn that each one names. */
function carriedInto(session, turns) {
  return turns.map((turn) => {
    const isCarried = mergeRequest(request({ turn }), session).carry.includes(tea.ref);
    session = afterTurn(session, isCarried ? [{ ...tea, via: "carried" }] : [], turn);
    return isCarried;
  });
}

test("each call counts as a turn when none is named", () => {
  const turns = [undefined, undefined, undefined, undefined];

  expect(carriedInto(afterScoringTea(undefined), turns)).toEqual([true, true, true, false]);
});

test("calls with the same turn count once, up to the last call of the last turn", () => {
  const turns = ["a", "a", "b", "b", "", "", "d", "d", "d", "e"];

  expect(carriedInto(afterScoringTea("a"), turns)).toEqual([...Array(9).fill(true), false]);
});

test("a late call of an earlier turn is not counted again", () => {
  const turns = ["b", "a", "c", "b", "d", "e"];

  expect(carriedInto(afterScoringTea("a"), turns)).toEqual([...Array(5).fill(true), false]);
});

test("a skill that one call dropped does not come back in the same turn", () => {
  const session = afterTurn(afterScoringTea("a"), [], "b");

  expect(carriedInto(session, ["b"])).toEqual([false]);
});

test("neither the session nor the recorded request holds the caller's text", () => {
  const turn = `private\0\ud800${"x".repeat(10_000)}`;
  const session = afterScoringTea(turn);
  const given = request({ message: "private", turn, attachments: [{ name: "private.pdf" }] });

  const stored = JSON.stringify([session, mergeRequest(given, session)]);

  expect(stored).not.toContain("private");
  expect(stored.length).toBeLessThan(1000);
});
