import { operations } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { afterLoad, afterTurn, configure, mergeRequest, newSession } from "./session.ts";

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

const afterMissing = (turn) =>
  afterTurn(newSession("chat", { enabled: [], keepMessages: false }), [], turn);

test("a skill that the model loads is carried for three turns", () => {
  const session = afterLoad(afterMissing("a"), tea);

  expect(carriedInto(session, ["b", "c", "d", "e"])).toEqual([true, true, true, false]);
});

test("a load outlasts a later call of its turn, and counts once in that turn", () => {
  const session = afterTurn(afterLoad(afterMissing("a"), tea), [], "a");

  expect(afterLoad(session, tea)).toBeUndefined();
  expect(carriedInto(session, ["b"])).toEqual([true]);
  expect(afterLoad(afterTurn(session, [{ ...tea, via: "carried" }], "b"), tea)).toBeDefined();
});

test("a load carries neither a disabled skill nor a pinned one", () => {
  const disabled = configure(afterMissing("a"), { disabled: [tea.name] });
  const pinned = afterTurn(afterMissing("a"), [{ ...tea, via: "pinned" }], "b");

  expect(carriedInto(afterLoad(disabled, tea), ["c"])).toEqual([false]);
  expect(carriedInto(afterLoad(pinned, tea), ["c"])).toEqual([false]);
});

test("neither the session nor the recorded request holds the caller's text", () => {
  const turn = `private\0\ud800${"x".repeat(10_000)}`;
  const session = afterScoringTea(turn);
  const given = request({ message: "private", turn, attachments: [{ name: "private.pdf" }] });

  const stored = JSON.stringify([session, mergeRequest(given, session)]);

  expect(stored).not.toContain("private");
  expect(stored.length).toBeLessThan(1000);
});
