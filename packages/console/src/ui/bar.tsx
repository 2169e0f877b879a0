import type { ReactNode } from "react";
import type { Tone } from "./tag.tsx";

interface BarProps {
  value: number;
  max: number;
  tone?: Tone;
}

/** A picture of a number that is also written beside it. */
export function Bar({ value, max, tone = "accent" }: BarProps): ReactNode {
  const width = `${Math.min(100, (100 * Math.max(0, value)) / (max || 1))}%`;
  return (
    <div className="bar" data-tone={tone} aria-hidden>
      <div className="bar-fill" style={{ width }} />
    </div>
  );
}
