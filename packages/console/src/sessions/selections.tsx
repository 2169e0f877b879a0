import { Group, Stack, Text } from "@mantine/core";
import type { SelectionRecord } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { usePages } from "../api/hooks.ts";
import { Reasons } from "../playground/reasons.tsx";
import { Card } from "../ui/card.tsx";
import { ShowMore } from "../ui/data-table.tsx";
import { Time } from "../ui/format.tsx";
import { SkillLink, TraceLink } from "../ui/links.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

export function Selections({ session }: { session: string }): ReactNode {
  const pages = usePages("listSelections", { session, limit: 20 }, (page) => page.selections, {
    poll: () => 3000,
  });
  return (
    <Card title="Past selections" flush>
      <Loaded query={pages}>
        {(records) => (
          <div className="rows">
            {records.length === 0 && <Empty title="No selections yet" />}
            {records.map((record) => (
              <Selection key={record.id} {...record} />
            ))}
          </div>
        )}
      </Loaded>
      <ShowMore pages={pages} />
    </Card>
  );
}

function Selection({
  time,
  traceId,
  message,
  selected,
  considered: [nearest],
}: SelectionRecord): ReactNode {
  return (
    <Stack gap={6}>
      <Group justify="space-between" c="dimmed">
        <Time at={time} />
        <TraceLink id={traceId} />
      </Group>
      {message && <Text lineClamp={3}>“{message}”</Text>}
      {selected.length === 0 && <Text>No skill was selected.</Text>}
      {selected.map(({ ref, via, score, reasons }) => (
        <Stack key={ref} gap={4}>
          <Group gap="xs">
            <SkillLink to={ref} />
            <Text c="dimmed">{via === "scored" ? `scored ${score.toFixed(2)}` : via}</Text>
          </Group>
          {reasons.length > 0 && (
            <Group gap={4}>
              <Reasons reasons={reasons} />
            </Group>
          )}
        </Stack>
      ))}
      {nearest && (
        <Text size="xs" c="dimmed">
          Next was {nearest.name} at {nearest.score.toFixed(2)}: {nearest.why}
        </Text>
      )}
    </Stack>
  );
}
