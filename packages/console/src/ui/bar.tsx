import type { ReactNode } from "react";
import type { Tone } from "./tag.tsx";

interface BarProps {
  value: number;
  max: number;
  /** A value to draw a line at. */
  mark?: number;
  tone?: Tone;
}

/** A picture of a number that is also written beside it. */
export function Bar({ value, max, mark, tone = "accent" }: BarProps): ReactNode {
  const along = (amount: number): string => `${Math.min(100, (100 * amount) / (max || 1))}%`;
  return (
    <div className="bar" data-tone={tone} aria-hidden>
      <div className="bar-fill" style={{ width: along(Math.max(0, value)) }} />
      {mark !== undefined && <div className="bar-mark" style={{ left: along(mark) }} />}
    </div>
  );
}
