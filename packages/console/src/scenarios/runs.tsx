import { Anchor, Box, Button, Group, Stack, Text } from "@mantine/core";
import type { TestRun } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useCan, usePages, useRead, useWrite } from "../api/hooks.ts";
import type { SkillProps } from "../skill/skill.ts";
import { Card } from "../ui/card.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { counted, Time } from "../ui/format.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Status, Tag } from "../ui/tag.tsx";
import { useParam } from "../ui/use-param.ts";
import { VirtualList } from "../ui/virtual-list.tsx";

export function Runs({ skill: { name, ref } }: SkillProps): ReactNode {
  const mayRun = useCan()("startRun");
  const [chosen, choose] = useParam("run");
  const runs = usePages("listRuns", { name, limit: 5 }, (page) => page.runs);
  const workspace = useRead("getWorkspace", { name }).data;
  const start = useWrite("startRun", { onSuccess: ({ id }) => choose(id) });
  const pin = useWrite("pinBaseline");
  const shown = chosen || runs.data?.[0]?.id;

  return (
    <Stack>
      <Card
        title="Runs"
        flush
        aside={
          mayRun && (
            <Button
              disabled={!workspace?.scenarios}
              loading={start.isPending}
              onClick={() => start.mutate({ ref })}
            >
              Run scenarios
            </Button>
          )
        }
      >
        <PagedTable
          label="Runs"
          pages={runs}
          keyOf={({ id }) => id}
          columns={{
            When: ({ id, createdAt }) => (
              <Anchor
                component="button"
                fw={id === shown ? 600 : 400}
                aria-pressed={id === shown}
                onClick={() => choose(id)}
              >
                <Time at={createdAt} />
              </Anchor>
            ),
            Version: ({ version, reported }) => (
              <>
                {version} {reported && <Tag>reported</Tag>}
              </>
            ),
            Passed: ({ passed, total }) => (
              <Tag tone={passed === total ? "good" : "bad"}>
                {passed} of {total}
              </Tag>
            ),
          }}
          actions={({ id }) =>
            id === workspace?.baseline?.id ? (
              <Tag tone="accent">baseline</Tag>
            ) : (
              mayRun && (
                <Button variant="subtle" onClick={() => pin.mutate({ name, run: id })}>
                  Pin as baseline
                </Button>
              )
            )
          }
          empty={
            <Empty title="No runs yet">
              A run tries the scenarios against the whole catalogue.
            </Empty>
          }
        />
      </Card>
      {shown && <Results id={shown} />}
    </Stack>
  );
}

function Results({ id }: { id: string }): ReactNode {
  const query = useRead("getRun", { id });
  const baseline = query.data?.baseline;
  return (
    <Card
      title="Results"
      flush
      aside={
        baseline &&
        baseline.run !== id && (
          <Text c="dimmed">
            {counted(baseline.regressions.length, "regression")} and{" "}
            {counted(baseline.fixes.length, "fix", "fixes")} against the baseline
          </Text>
        )
      }
    >
      <Loaded query={query}>{(run) => <Cases {...run} />}</Loaded>
    </Card>
  );
}

function Cases({ results, baseline }: TestRun): ReactNode {
  const regressed = new Set(baseline?.regressions.map(({ after }) => after.name));
  const fixed = new Set(baseline?.fixes.map(({ after }) => after.name));
  const worstFirst = results.toSorted((a, b) => a.score - b.score);
  return (
    <VirtualList label="Results" items={worstFirst} rowHeight={56} maxHeight="28rem">
      {({ name, why, verdict }) => (
        <>
          <Box flex={1} miw={0}>
            <Text truncate title={name}>
              {name}
            </Text>
            <Text size="xs" c="dimmed" truncate title={why}>
              {why}
            </Text>
          </Box>
          <Group gap={4}>
            {regressed.has(name) && <Tag tone="bad">regression</Tag>}
            {fixed.has(name) && <Tag tone="good">fix</Tag>}
            <Status of={verdict} />
          </Group>
        </>
      )}
    </VirtualList>
  );
}
