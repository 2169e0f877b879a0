import type { ReactNode } from "react";
import { Link } from "react-router";
import { type InputOf, usePages } from "../api/hooks.ts";
import { WithOwnership } from "../skills/ownership.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { duration, Time } from "../ui/format.tsx";
import { SkillLink, TraceLink } from "../ui/links.tsx";
import { Empty } from "../ui/states.tsx";
import { Status } from "../ui/tag.tsx";

export function ExecutionTable({ filter }: { filter: InputOf<"listExecutions"> }): ReactNode {
  return (
    <PagedTable
      label="Executions"
      pages={usePages("listExecutions", filter, (page) => page.executions)}
      keyOf={({ executionId }) => executionId}
      columns={{
        Started: ({ executionId, startedAt }) => (
          <Link to={`/executions/${encodeURIComponent(executionId)}`}>
            <Time at={startedAt} />
          </Link>
        ),
        Skill: ({ ref }) => (
          <WithOwnership skill={ref}>
            <SkillLink to={ref} tab="quality" />
          </WithOwnership>
        ),
        Agent: ({ agent }) => agent,
        Status: ({ status }) => <Status of={status} />,
        Validation: ({ outcome }) => outcome && <Status of={outcome.validation.status} />,
        Took: ({ outcome }) => outcome && duration(outcome.durationMs),
        Trace: ({ traceId }) => <TraceLink id={traceId} />,
      }}
      empty={
        <Empty title="No executions found">
          A runtime records one with <code>client.execute()</code>.
        </Empty>
      }
    />
  );
}
