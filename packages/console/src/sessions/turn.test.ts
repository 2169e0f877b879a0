import { expect, test } from "vitest";
import { ranFor } from "./turn.ts";

const at = (minute) => `2026-05-01T10:${minute}:00.000Z`;
const turn = { id: "one", session: "chat", traceId: "a", time: at(10), endedAt: at(20) };
const late = { session: "chat", traceId: "b", startedAt: at(30) };

test.each([
  ["names the selection", { ...late, selectionId: "one" }, true],
  ["names another selection in the same trace", { ...late, selectionId: "2", traceId: "a" }, false],
  ["shares only the trace", { ...late, session: undefined, traceId: "a" }, true],
  ["started in the session during the turn", { ...late, startedAt: at(15) }, true],
  ["started before the turn", { ...late, startedAt: at("05") }, false],
  ["started after the next turn", late, false],
])("an execution that %s", (_, execution, expected) => {
  expect(ranFor(turn, execution)).toBe(expected);
});
