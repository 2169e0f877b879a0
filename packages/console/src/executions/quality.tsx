import { Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { type OutputOf, useRead } from "../api/hooks.ts";
import type { SkillProps } from "../skill/skill.ts";
import { Bar } from "../ui/bar.tsx";
import { Card } from "../ui/card.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { duration, percent } from "../ui/format.tsx";
import { Loaded } from "../ui/states.tsx";
import { DAYS, DailyChart } from "./daily-chart.tsx";
import { ExecutionTable } from "./execution-table.tsx";
import { QualityComparison } from "./quality-comparison.tsx";

type VersionQuality = OutputOf<"getSkillStats">["versions"][number];

export function Quality({ skill: { name } }: SkillProps): ReactNode {
  return (
    <Stack>
      <Loaded query={useRead("getSkillStats", { name, days: DAYS })}>
        {({ versions, daily }) => {
          const [candidate, base] = versions.filter(({ executions }) => executions > 0);
          return (
            <>
              {candidate && <DailyChart daily={daily} />}
              {versions.length > 0 && (
                <Card title="Quality by version" flush>
                  <ByVersion versions={versions} />
                </Card>
              )}
              {candidate && base && (
                <QualityComparison name={name} base={base.number} candidate={candidate.number} />
              )}
            </>
          );
        }}
      </Loaded>
      <Card title="Latest executions" flush>
        <ExecutionTable filter={{ skill: name, limit: 10 }} />
      </Card>
    </Stack>
  );
}

function ByVersion({ versions }: { versions: VersionQuality[] }): ReactNode {
  /** A column of bars on one scale, which ends at the largest value unless it is given. */
  function bars(
    figureOf: (version: VersionQuality) => number | null,
    format: (value: number) => string,
    end?: number,
  ): (version: VersionQuality) => ReactNode {
    const max = end ?? Math.max(...versions.map((version) => figureOf(version) ?? 0));
    return (version) => {
      const value = figureOf(version);
      if (value === null) return <Text c="dimmed">–</Text>;
      return (
        <Stack gap={2} miw="5rem" pb={4}>
          {format(value)}
          <Bar value={value} max={max} />
        </Stack>
      );
    };
  }
  const whole = (value: number): string => Math.round(value).toLocaleString();

  return (
    <DataTable
      label="Quality by version"
      rows={versions}
      keyOf={({ number }) => number}
      columns={{
        Version: ({ number }) => number,
        Selections: bars(({ selections }) => selections, whole),
        Executions: bars(({ executions }) => executions, whole),
        Succeeded: bars(({ successRate }) => successRate, percent, 1),
        Valid: bars(({ validationRate }) => validationRate, percent, 1),
        "Latency, p50": bars(({ latencyMs }) => latencyMs.p50, duration),
        "Latency, p95": bars(({ latencyMs }) => latencyMs.p95, duration),
        "Mean tokens": bars(({ tokens }) => tokens.mean, whole),
      }}
    />
  );
}
