import { expect, test } from "vitest";
import { newTrace, readTrace } from "./call.ts";

const parent = (digit: string) => `00-${"a".repeat(32)}-${digit.repeat(16)}-01`;

test("of the SDK's traceparent and an instrumented fetch's, the later one counts", () => {
  const traceparent = `${parent("1")}, ${parent("2")}`;

  expect(readTrace({ traceparent })).toEqual({ traceparent: parent("2") });
});

test.each(["", parent("0"), `x${parent("1")}`, `${parent("1")}\n`])(
  "the traceparent %j is ignored",
  (traceparent) => {
    expect(readTrace({ traceparent })).toBeUndefined();
  },
);

test("new traces are well formed and differ, over many draws of random bytes", () => {
  const traces = Array.from({ length: 2000 }, newTrace);

  expect(traces.map((trace) => readTrace({ ...trace }))).toEqual(traces);
  expect(new Set(traces.map(({ traceparent }) => traceparent)).size).toBe(traces.length);
});
