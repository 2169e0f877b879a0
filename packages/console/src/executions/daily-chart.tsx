import { Box, Group, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { OutputOf } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { counted } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Tag } from "../ui/tag.tsx";

interface DailyChartProps extends Pick<OutputOf<"getSkillStats">, "daily"> {
  period: string[];
}

export function DailyChart({ daily, period }: DailyChartProps): ReactNode {
  const days = period.map((day) => {
    const entries = daily.filter((entry) => entry.day === day);
    const succeeded = entries.reduce((sum, entry) => sum + entry.succeeded, 0);
    const failed = entries.reduce((sum, entry) => sum + entry.failed + entry.abandoned, 0);
    return { day, succeeded, failed };
  });
  const most = Math.max(1, ...days.map(({ succeeded, failed }) => succeeded + failed));

  return (
    <Card
      title="Executions by day"
      aside={
        <>
          <Tag tone="accent">succeeded</Tag>
          <Tag tone="bad">failed or abandoned</Tag>
        </>
      }
    >
      <Group
        gap={days.length > 30 ? 0 : 3}
        h="7rem"
        wrap="nowrap"
        role="img"
        aria-label={`At most ${counted(most, "execution")} a day`}
      >
        {days.map(({ day, succeeded, failed }) => (
          <Stack
            key={day}
            flex={1}
            h="100%"
            gap={0}
            justify="end"
            bg="var(--page)"
            title={`${day}: ${succeeded} succeeded, ${failed} did not`}
          >
            <Box h={`${(100 * failed) / most}%`} bg="var(--bad)" />
            <Box h={`${(100 * succeeded) / most}%`} bg="var(--accent)" />
          </Stack>
        ))}
      </Group>
      <Group justify="space-between" mt={6}>
        <Hint>{days[0]?.day}</Hint>
        <Hint>The tallest is {most.toLocaleString()}</Hint>
        <Hint>Today (UTC)</Hint>
      </Group>
    </Card>
  );
}
