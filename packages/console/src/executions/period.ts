import type { OutputOf } from "../api/hooks.ts";

export type Stats = OutputOf<"getSkillStats">;

const DAY_MS = 24 * 60 * 60_000;

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

/** The last `count` UTC days as ISO dates, oldest first. Statistics cover these. */
export function lastDays(count: number): string[] {
  return Array.from({ length: count }, (_, index) =>
    new Date(Date.now() - (count - 1 - index) * DAY_MS).toISOString().slice(0, 10),
  );
}

/** From the first of some ISO dates to the last, as in "4 – 9 May 2026". */
export function describeDays(days: readonly string[]): string {
  const times = days.map((day) => Date.parse(day));
  if (times.length === 0) return "";
  return dates.formatRange(Math.min(...times), Math.max(...times));
}

/** From the first day on which a version ran to the last. */
export function daysOfVersion(daily: Stats["daily"], version: number): string {
  return describeDays(daily.filter(({ number }) => number === version).map(({ day }) => day));
}
