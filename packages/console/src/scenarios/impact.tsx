import { Box, Group, Stack, Text } from "@mantine/core";
import type { CaseResult, RunChanges } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { counted } from "../ui/format.tsx";
import { Notice } from "../ui/notice.tsx";
import { Status } from "../ui/tag.tsx";
import { expectationOf, textOf } from "./describe.ts";

export function Impact({ changes: { regressions, fixes } }: { changes: RunChanges }): ReactNode {
  const results = [...regressions, ...fixes].map(({ after }) => after);
  if (results.length === 0)
    return <Notice tone="good">No scenario of any skill changes its result.</Notice>;
  return (
    <Stack gap="sm">
      <Notice tone={regressions.length > 0 ? "bad" : "good"}>
        Breaks {counted(regressions.length, "scenario")}, and fixes {fixes.length}.
      </Notice>
      <div className="card">
        <CaseResults results={results} />
      </div>
    </Stack>
  );
}

export function CaseResults({ results }: { results: CaseResult[] }): ReactNode {
  return (
    <Box className="rows" mah="24rem" style={{ overflowY: "auto", outlineOffset: -2 }} tabIndex={0}>
      {results.map(({ scenario, verdict, why }) => (
        <Group key={`${scenario.skill} ${scenario.id}`} wrap="nowrap" align="start">
          <Box flex={1}>
            <Text lineClamp={3}>{textOf(scenario)}</Text>
            <Text size="xs" c="dimmed">
              {scenario.skill} · {expectationOf(scenario)} · {why}
            </Text>
          </Box>
          <Status of={verdict} />
        </Group>
      ))}
    </Box>
  );
}
