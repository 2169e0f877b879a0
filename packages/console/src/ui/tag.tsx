import { Group } from "@mantine/core";
import type { ReactNode } from "react";

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

export function Tag({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="tag" data-tone={tone}>
      {children}
    </span>
  );
}

export function Tags({ values, tone }: { values: readonly string[]; tone?: Tone }): ReactNode {
  return (
    <Group gap={4}>
      {[...new Set(values)].map((value) => (
        <Tag key={value} tone={tone}>
          {value}
        </Tag>
      ))}
    </Group>
  );
}

const STATUSES: Record<Exclude<Tone, "plain">, string[]> = {
  accent: [
    "Tested",
    "Calibrated",
    "running",
    "proposed",
    "enabled",
    "pinned",
    "carried",
    "versioned",
    "offered",
  ],
  good: [
    "Bound",
    "active",
    "applied",
    "created",
    "added",
    "loaded",
    "pass",
    "passed",
    "succeeded",
    "better",
    "fix",
  ],
  warn: [
    "archived",
    "gated",
    "held",
    "warning",
    "partial",
    "incomplete",
    "abandoned",
    "conflict",
    "disabled",
  ],
  bad: ["refused", "removed", "error", "fail", "failed", "revoked", "worse", "regression"],
};

/** A status has the same colour wherever it appears. */
export function Status({ of }: { of: string }): ReactNode {
  const [tone] = Object.entries(STATUSES).find(([, statuses]) => statuses.includes(of)) ?? [];
  return <Tag tone={tone as Tone | undefined}>{of.replaceAll("_", " ")}</Tag>;
}
