import { Problem } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { evolveJob, notesOf } from "./job.ts";
import { cancel, markApplied, reach, review, start, whileRunning } from "./rules.ts";

const id = "1a2b3c4d";
const recorded = (event) => ({ ...event, id: "e", time: "t", metadata: { actor: "ann" } });
const queued = { type: "CalibrationQueued", data: { id, item: { notes: "Be brief." } } };
const proposal = { type: "CalibrationProposed", data: { id, result: "r", tokens: 5 } } as const;

function given(...commands) {
  let job = evolveJob(undefined, recorded(queued));
  for (const command of commands) {
    const decision = command(job);
    if (decision instanceof Problem) throw decision;
    job = decision.map(recorded).reduce(evolveJob, job);
  }
  return job;
}

const proposes = (round: number) => (job) => whileRunning(job, round, proposal);
const reaches = (stage) => (job) => reach(job, 1, stage);
const reviewed = (decision) => (job) =>
  review(job, { decision, notes: "Shorter.", readsNotes: true });

test("of two attempts at once, only the first to end proposes", () => {
  const job = given(start, start, proposes(1));

  expect(job).toMatchObject({ status: "proposed", attempts: 2 });
  expect(proposes(1)(job)).toEqual([]);
  expect(start(job)).toEqual([]);
});

test("stages are recorded once each, in order", () => {
  const { stages } = given(
    start,
    ...["evidence", "evidence", "candidate", "diagnosis"].map(reaches),
  );

  expect(stages.map(({ stage }) => stage)).toEqual(["evidence", "diagnosis"]);
});

test("a cancelled job is neither started nor ended", () => {
  expect(start(given(cancel))).toEqual([]);
  expect(proposes(1)(given(start, cancel))).toEqual([]);
  expect(cancel(given(start, proposes(1)))).toMatchObject({ status: 409 });
});

test("a job that never finishes fails after five attempts", () => {
  expect(given(...Array(5).fill(start)).status).toBe("running");
  expect(given(...Array(6).fill(start)).status).toBe("failed");
});

test("a request for changes starts a round that a straggler from the last cannot end", () => {
  const job = given(start, proposes(1), reviewed("request_changes"), start);

  expect(job).toMatchObject({ round: 2, attempts: 1, result: null });
  expect(notesOf(job)).toEqual(["Be brief.", "Shorter."]);
  expect(proposes(1)(job)).toEqual([]);
  expect(proposes(2)(job)).toEqual([proposal]);
});

test("an approval leaves the candidate waiting, and a rejection is final", () => {
  const approved = [start, proposes(1), reviewed("approve")];

  expect(given(...approved).status).toBe("proposed");
  expect(reviewed("approve")(given(...approved, reviewed("reject")))).toMatchObject({
    status: 409,
  });
});

test("versions that were made are recorded once, whatever came between", () => {
  const applied = (job) => markApplied(job, [{ name: "tea", number: 2 }]);
  const job = given(start, proposes(1), reviewed("reject"), applied);

  expect(job.status).toBe("applied");
  expect(applied(job)).toEqual([]);
});

test("a request for changes needs notes only if a model would read them", () => {
  const job = given(start, proposes(1));
  const request = { decision: "request_changes", notes: "" } as const;

  expect(review(job, { ...request, readsNotes: true })).toMatchObject({ code: "invalid_input" });
  expect(review(job, { ...request, readsNotes: false })).toMatchObject([
    { type: "CalibrationReviewed" },
  ]);
});
