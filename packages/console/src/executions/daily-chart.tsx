import { Box, Group, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { OutputOf } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { counted } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Tag } from "../ui/tag.tsx";

export const DAYS = 30;
const DAY_MS = 24 * 60 * 60_000;

export function DailyChart({ daily }: Pick<OutputOf<"getSkillStats">, "daily">): ReactNode {
  const days = Array.from({ length: DAYS }, (_, index) => {
    const day = new Date(Date.now() - (DAYS - 1 - index) * DAY_MS).toISOString().slice(0, 10);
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
        gap={3}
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
