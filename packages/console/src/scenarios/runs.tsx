import { Anchor, Box, Stack, Text } from "@mantine/core";
import {
  decidingResult,
  type RunCase,
  scorerName,
  type TestRun,
  whatChanged,
} from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useCan, usePages, useRead } from "../api/hooks.ts";
import type { SkillProps } from "../skill/skill.ts";
import { Card } from "../ui/card.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { counted, Time, wholePercent } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Notice } from "../ui/notice.tsx";
import { Scorer } from "../ui/scorer.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Status, Tag } from "../ui/tag.tsx";
import { useParam } from "../ui/use-param.ts";
import { VirtualList } from "../ui/virtual-list.tsx";
import { WriteButton } from "../ui/write.tsx";
import { CaseOutcome } from "./case-outcome.tsx";
import { SavedByExample } from "./saved-by-example.tsx";

export function Runs({ skill: { name, ref } }: SkillProps): ReactNode {
  const mayRun = useCan()("startRun");
  const [chosen, choose] = useParam("run");
  const runs = usePages("listRuns", { name, limit: 5 }, (page) => page.runs);
  const workspace = useRead("getWorkspace", { name }).data;

  const shown = chosen || runs.data?.[0]?.id;

  return (
    <Stack>
      <Card
        title="Runs"
        flush
        aside={
          mayRun && (
            <WriteButton
              disabled={!workspace?.scenarios}
              operation="startRun"
              input={{ ref }}
              onSuccess={({ id }) => choose(id)}
            >
              Run scenarios
            </WriteButton>
          )
        }
      >
        <PagedTable
          label="Runs"
          pages={runs}
          keyOf={({ id }) => id}
          columns={{
            When: ({ id, createdAt, ...run }) => (
              <>
                <Anchor
                  component="button"
                  fw={id === shown ? 600 : 400}
                  aria-pressed={id === shown}
                  onClick={() => choose(id)}
                >
                  <Time at={createdAt} />
                </Anchor>
                <Scorer of={run} />
              </>
            ),
            Version: ({ version }) => version,
            Passed: ({ passed, total }) => (
              <Tag tone={passed === total ? "good" : "bad"}>
                {passed} of {total}
              </Tag>
            ),
          }}
          actions={({ id, reported, scorer }) =>
            id === workspace?.baseline?.id ? (
              <BaselineTag isOutdated={!reported && scorer !== workspace.scorer} />
            ) : (
              mayRun && (
                <WriteButton
                  variant="subtle"
                  operation="pinBaseline"
                  input={{ name, run: id, etag: workspace?.etag }}
                >
                  Pin as baseline
                </WriteButton>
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

function BaselineTag({ isOutdated }: { isOutdated: boolean }): ReactNode {
  return isOutdated ? <Tag tone="warn">outdated baseline</Tag> : <Tag tone="accent">baseline</Tag>;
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

function Cases(run: TestRun): ReactNode {
  const { results, baseline, ignoredBaseline } = run;
  const changes = new Map([
    ...(baseline?.regressions ?? []).map((change) => described(change, "regression")),
    ...(baseline?.fixes ?? []).map((change) => described(change, "fix")),
  ]);
  const hasRegressed = ({ name }: RunCase): number =>
    Number(changes.get(name)?.kind === "regression");
  const worstFirst = results.toSorted(
    (a, b) => hasRegressed(b) - hasRegressed(a) || a.score - b.score,
  );
  return (
    <>
      {ignoredBaseline && (
        <Box p="md">
          <Notice tone="warn">
            This run is not compared with the baseline: {scorerName(ignoredBaseline)} scored that,
            and {scorerName(run)} this. Pin a new run as the baseline.
          </Notice>
        </Box>
      )}
      <VirtualList label="Results" items={worstFirst} rowHeight={80} maxHeight="34rem">
        {(result) => {
          const { name, verdict } = result;
          const change = changes.get(name);
          const { why, confidence } = change?.decidedBy ?? result;
          const sure = confidence !== undefined && `${wholePercent(confidence)} confidence`;
          const details = [change?.what, sure, why].filter(Boolean).join(" · ");
          return (
            <>
              <Box flex={1} miw={0}>
                <Text truncate title={name}>
                  {name}
                </Text>
                <Hint lineClamp={2} c="var(--text)">
                  <CaseOutcome of={result} />
                </Hint>
                <Hint truncate title={details}>
                  {details}
                </Hint>
              </Box>
              <Stack gap={4} align="end">
                {change && <Status of={change.kind} />}
                <SavedByExample of={result} />
                <Status of={verdict} />
              </Stack>
            </>
          );
        }}
      </VirtualList>
    </>
  );
}

function described(
  change: { before: RunCase; after: RunCase },
  kind: "regression" | "fix",
): [name: string, { kind: string; what: string; decidedBy: Pick<RunCase, "why" | "confidence"> }] {
  return [
    change.after.name,
    { kind, what: whatChanged(change), decidedBy: decidingResult(change) },
  ];
}
