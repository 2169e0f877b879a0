import { type Span, type Tracer, trace } from "@opentelemetry/api";
import { type BatchedReport, Problem } from "@skillplane/contracts";
import { expect, onTestFinished, test, vi } from "vitest";
import { clientOver } from "../client.ts";

/** A client whose server can be switched off, and which keeps the batches that reach it. */
function connected() {
  const server = { isUp: true, batches: [] as BatchedReport[][] };
  const client = clientOver(async ({ name }, input) => {
    if (!server.isUp) throw new Problem("unavailable", "Down.");
    if (name === "load_skill") return { ref: "tea@3", content: "Steep." };
    const reports = input.reports as BatchedReport[];
    server.batches.push(reports);
    return { results: reports.map(({ executionId }) => ({ executionId, ref: "tea@3" })) };
  });
  return { client, server };
}

test("runs that are made together are reported together", async () => {
  const { client, server } = connected();

  await Promise.all(Array.from({ length: 600 }, () => client.execute("tea", {}, () => 1)));

  expect(server.batches.flat()).toHaveLength(1200);
  expect(server.batches.length).toBeLessThanOrEqual(4);
});

test("a run in an outage uses the last instructions, and is recorded afterwards", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { client, server } = connected();
  await client.execute("tea", {}, () => 1);
  server.isUp = false;

  const inputs = { cups: 2 };
  expect(await client.execute("tea", inputs, (skill) => skill.content)).toBe("Steep.");
  inputs.cups = 0;
  await vi.advanceTimersByTimeAsync(2000);
  server.isUp = true;
  await vi.advanceTimersByTimeAsync(5000);

  expect(server.batches.flat().slice(2)).toMatchObject([
    { kind: "start", ref: "tea@3", inputs: { cups: 2 }, startedAt: expect.any(String) },
    { kind: "finish", outputs: "Steep." },
  ]);
});

test("an outage that begins during a run does not lose its result", async () => {
  // Real retries would go on for a minute, and end with a warning during another file's tests.
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { client, server } = connected();

  const result = await client.execute("tea", {}, () => {
    server.isUp = false;
    return "poured";
  });

  expect(result).toBe("poured");
});

test("the span names the skill, gives the execution its trace, and holds no text", async () => {
  const context = { traceId: "a".repeat(32), spanId: "b".repeat(16), traceFlags: 1 };
  const calls: unknown[] = [];
  const record = (...values: unknown[]) => calls.push(...values);
  const span = {
    spanContext: () => context,
    setAttribute: record,
    setAttributes: record,
    setStatus: record,
    end: vi.fn(),
  };
  const startActiveSpan = (name: string, options: object, work: (span: Span) => unknown) => {
    record(name, options);
    return work(span as unknown as Span);
  };
  trace.setGlobalTracerProvider({ getTracer: () => ({ startActiveSpan }) as Tracer });
  onTestFinished(() => trace.disable());
  const { client, server } = connected();

  const run = client.execute("Tea", "private", () => Promise.reject(new TypeError("private")));

  await expect(run).rejects.toThrow("private");
  expect(calls).toContain("execute_tool skill tea");
  expect(calls).toContainEqual(expect.objectContaining({ "skillplane.skill.ref": "tea@3" }));
  expect(calls).toContain("TypeError");
  expect(JSON.stringify(calls)).not.toContain("private");
  expect(span.end).toHaveBeenCalledOnce();
  expect(server.batches[0]?.[0]?.traceparent).toBe(`00-${context.traceId}-${context.spanId}-01`);
});
