import { Group, NativeSelect, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useRead } from "../api/hooks.ts";
import type { SkillProps } from "../skill/skill.ts";
import { Bar } from "../ui/bar.tsx";
import { Card } from "../ui/card.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { duration, percent } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Loaded } from "../ui/states.tsx";
import { useParam } from "../ui/use-param.ts";
import { DailyChart } from "./daily-chart.tsx";
import { ExecutionTable } from "./execution-table.tsx";
import { daysOfVersion, describeDays, lastDays, type Stats } from "./period.ts";
import { QualityComparison } from "./quality-comparison.tsx";

type VersionQuality = Stats["versions"][number];

const PERIODS = [7, 30, 90, 365];
const DEFAULT_DAYS = 30;

export function Quality({ skill: { name } }: SkillProps): ReactNode {
  const [chosen, choose] = useParam("days");
  const days = PERIODS.find((count) => String(count) === chosen) ?? DEFAULT_DAYS;
  const period = lastDays(days);

  return (
    <Stack>
      <Group gap="xs">
        <NativeSelect
          aria-label="Period"
          data={PERIODS.map((count) => ({ value: String(count), label: `Last ${count} days` }))}
          value={days}
          onChange={({ target }) => choose(target.value)}
        />
        <Text c="dimmed">{describeDays(period)}, in UTC</Text>
      </Group>
      <Loaded query={useRead("getSkillStats", { name, days })}>
        {(stats) => (
          <>
            {stats.daily.length > 0 && <DailyChart daily={stats.daily} period={period} />}
            {stats.versions.length > 0 && (
              <Card
                title="Quality by version"
                flush
                aside={
                  <Hint>Selections are for all time, and the rest for the last {days} days</Hint>
                }
              >
                <ByVersion {...stats} />
              </Card>
            )}
            {stats.versions.length > 1 && <QualityComparison stats={stats} days={days} />}
          </>
        )}
      </Loaded>
      <Card title="Latest executions" flush>
        <ExecutionTable filter={{ skill: name, limit: 10 }} />
      </Card>
    </Stack>
  );
}

function ByVersion({ versions, daily }: Stats): ReactNode {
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
        Ran: ({ number }) => daysOfVersion(daily, number) || "–",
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
