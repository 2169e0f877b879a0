import { Group, NativeSelect } from "@mantine/core";
import { type ComparedMeasure, exactReference } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useRead } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { duration, percent } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Loaded } from "../ui/states.tsx";
import { Status } from "../ui/tag.tsx";
import { useParam } from "../ui/use-param.ts";
import { daysOfVersion, type Stats } from "./period.ts";

const MEASURES: Record<string, { label: string; format: (value: number) => string }> = {
  successRate: { label: "Succeeded", format: percent },
  validationRate: { label: "Valid", format: percent },
  latencyMs: { label: "Latency", format: duration },
  tokens: { label: "Tokens", format: (value) => value.toFixed(0) },
};

function written(measure: string, value: number): string {
  return MEASURES[measure]?.format(value) ?? value.toFixed(2);
}

function sample(measure: string, { value, samples }: ComparedMeasure["base"]): string {
  return value === null ? "–" : `${written(measure, value)} (n = ${samples})`;
}

export function QualityComparison({ stats, days }: { stats: Stats; days: number }): ReactNode {
  const { name, versions, daily } = stats;
  const [chosenCandidate, setCandidate] = useParam("candidate");
  const [chosenBase, setBase] = useParam("base");
  // Until others are chosen, the two newest versions that have run.
  const numbers = versions
    .toSorted((a, b) => Math.sign(b.executions) - Math.sign(a.executions))
    .map(({ number }) => number);
  const candidate = chosenOf(numbers, chosenCandidate);
  const others = numbers.filter((number) => number !== candidate);
  const base = chosenOf(others, chosenBase);
  const query = useRead("compareQuality", {
    base: exactReference(name, base),
    candidate: exactReference(name, candidate),
    days,
  });

  return (
    <Card
      title={`Is version ${candidate} better than ${base}?`}
      flush
      aside={
        <Group gap="xs">
          <VersionSelect
            label="Version to judge"
            of={numbers}
            value={candidate}
            onChange={setCandidate}
          />
          against
          <VersionSelect
            label="Version to compare it with"
            of={others}
            value={base}
            onChange={setBase}
          />
        </Group>
      }
    >
      <Hint px="md" pt="xs">
        {whenItRan(daily, base)} {whenItRan(daily, candidate)} Other changes between those days also
        affect the result.
      </Hint>
      <Loaded query={query}>
        {({ measures }) => (
          <DataTable
            label="Comparison"
            rows={measures}
            keyOf={({ measure }) => measure}
            columns={{
              Measure: ({ measure }) => MEASURES[measure]?.label ?? measure,
              [`Version ${base}`]: (row) => sample(row.measure, row.base),
              [`Version ${candidate}`]: (row) => sample(row.measure, row.candidate),
              "Difference, 99% interval": ({ measure, interval }) =>
                interval
                  ? `${written(measure, interval.low)} to ${written(measure, interval.high)}`
                  : "Too few samples",
              Verdict: ({ verdict }) => <Status of={verdict} />,
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}

function chosenOf(numbers: number[], chosen: string): number {
  return numbers.find((number) => String(number) === chosen) ?? (numbers[0] as number);
}

function whenItRan(daily: Stats["daily"], version: number): string {
  const days = daysOfVersion(daily, version);
  return `Version ${version} ${days ? `ran on ${days}` : "did not run in this period"}.`;
}

interface VersionSelectProps {
  label: string;
  of: number[];
  value: number;
  onChange: (number: string) => void;
}

function VersionSelect({ label, of, value, onChange }: VersionSelectProps): ReactNode {
  return (
    <NativeSelect
      aria-label={label}
      data={of
        .toSorted((a, b) => b - a)
        .map((number) => ({ value: String(number), label: `Version ${number}` }))}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
