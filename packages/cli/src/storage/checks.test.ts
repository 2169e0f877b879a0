import { expect, test } from "vitest";
import { queueChecks, statusChecks } from "./checks.ts";

const everyService = ["registry", "packaging", "selection", "calibration"];

function findings(process: object, off: string[] = []) {
  const sound = { name: "host/1", services: everyService, isOnBus: true, readers: [] };
  return statusChecks({
    database: { kind: "postgres", version: "15", off },
    logs: "database",
    bus: "nats",
    processes: [{ ...sound, reportedAt: "2030-01-01T00:01:00Z", ...process }],
  })
    .filter(({ status }) => status !== "ok")
    .map(({ status, detail }) => `${status}: ${detail}`);
}

const waitingSince = (time: string) => ({
  readers: [{ name: "audit", kind: "tables", waitingSince: `2030-01-01T${time}Z` }],
});

test("a reader is behind only once an event has waited a while", () => {
  expect(findings(waitingSince("00:00:55"))).toEqual([]);
  expect(findings(waitingSince("00:00:30"))).toEqual([
    'warning: "audit" in host/1 is behind, at events from 2030-01-01T00:00:30Z.',
  ]);
});

test("names the setting, the process and the service at fault", () => {
  expect(findings({ isOnBus: false, services: everyService.slice(0, 3) }, ["fsync"])).toEqual([
    "failed: A crash can lose acknowledged writes. Turn on fsync.",
    "failed: Not connected to NATS: host/1.",
    "failed: No process runs calibration.",
  ]);
});

test("warns of a Redis that evicts or forgets", () => {
  const checks = queueChecks({ redis: { evictionPolicy: "allkeys-lru", isAppendOnly: false } });

  expect(checks).toMatchObject([
    { status: "warning", detail: expect.stringContaining("maxmemory-policy") },
    { status: "warning", detail: expect.stringContaining("appendonly") },
  ]);
});

const encoder = (report: object) => ({
  encoder: {
    model: "m1",
    state: "ready",
    detail: "",
    pendingTexts: 0,
    recentFallbacks: [],
    ...report,
  },
});

test("says why a process's answers come from words, and never fails for it", () => {
  expect(findings(encoder({}))).toEqual([]);
  expect(findings(encoder({ state: "off" }))).toEqual([]);
  expect(findings(encoder({ state: "unavailable", detail: "No model." }))).toEqual([
    expect.stringMatching(/^warning: In host\/1: No model\./),
  ]);
  expect(findings(encoder({ pendingTexts: 7, recentFallbacks: ["behind"] }))).toEqual([
    expect.stringMatching(/^warning: .*still being made for 7 texts/),
    expect.stringMatching(/^warning: .*250 ms behind/),
  ]);
});
