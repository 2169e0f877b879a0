import { beforeAll, expect, vi } from "vitest";

/** Where OpenTelemetry keeps what is registered. While one is there, it ignores the next. */
const OPENTELEMETRY = Symbol.for("opentelemetry.js.api.1");

function globalState() {
  return {
    openTelemetry: Object.keys(globalThis[OPENTELEMETRY] ?? {}).filter((key) => key !== "version"),
    fakeTimers: vi.isFakeTimers(),
    systemTime: vi.getMockedSystemTime(),
    directory: process.cwd(),
  };
}

// Test files share a process. Without this check, a file that leaves something behind passes, and
// another fails whenever it happens to run later. The first clean-up to be registered runs last.
beforeAll(() => {
  const before = globalState();
  return () => expect(globalState(), "the global state that this file leaves").toEqual(before);
});
