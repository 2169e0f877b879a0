import type { ReactNode } from "react";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Time({ at }: { at: string }): ReactNode {
  return (
    <time dateTime={at} title={at} style={{ whiteSpace: "nowrap" }}>
      {dates.format(new Date(at))}
    </time>
  );
}

/** `counted(2, "skill")` is "2 skills". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString()} ${count === 1 ? noun : plural}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 1000) / 10}%`;
}

/** A confidence is an estimate, so it gets no decimals. */
export function wholePercent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function duration(milliseconds: number): string {
  if (Math.abs(milliseconds) < 1000) return `${Math.round(milliseconds)} ms`;
  return `${(milliseconds / 1000).toFixed(1)} s`;
}
