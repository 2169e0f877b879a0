import { type ComparedMeasure, exactReference } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useRead } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { duration, percent } from "../ui/format.tsx";
import { Loaded } from "../ui/states.tsx";
import { Status } from "../ui/tag.tsx";
import { DAYS } from "./daily-chart.tsx";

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

export function QualityComparison({
  name,
  base,
  candidate,
}: {
  name: string;
  base: number;
  candidate: number;
}): ReactNode {
  const query = useRead("compareQuality", {
    base: exactReference(name, base),
    candidate: exactReference(name, candidate),
    days: DAYS,
  });
  return (
    <Card title={`Is version ${candidate} better than ${base}?`} flush>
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
