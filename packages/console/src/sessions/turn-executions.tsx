import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useRead } from "../api/hooks.ts";
import { duration } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { Status } from "../ui/tag.tsx";
import { type RecordedTurn, ranFor } from "./turn.ts";

/** Widens the search, since an execution may start after its turn, or its clock may be behind. */
const MARGIN_MS = 10 * 60_000;
const LIVE = { poll: () => 3000 };

export function TurnExecutions({ turn }: { turn: RecordedTurn }): ReactNode {
  const { session, traceId, time, endedAt } = turn;
  const period = {
    since: shifted(time, -MARGIN_MS),
    until: endedAt && shifted(endedAt, MARGIN_MS),
  };
  const inSession = useRead("listExecutions", { session, ...period, limit: 500 }, LIVE);
  const inTrace = useRead("listExecutions", { traceId }, LIVE);

  const error = inSession.error ?? inTrace.error;
  if (error) return <Failure error={error} />;
  if (!inSession.data || !inTrace.data) return <Loading />;

  const found = [...inSession.data.executions, ...inTrace.data.executions]
    .filter((execution) => ranFor(turn, execution))
    .sort((a, b) => a.startedAt.localeCompare(b.startedAt));
  if (found.length === 0) {
    return (
      <Hint>
        No execution was recorded for this turn. A runtime records one with{" "}
        <code>client.execute()</code>, and passes it the <code>session</code>.
      </Hint>
    );
  }
  const distinct = new Map(found.map((execution) => [execution.executionId, execution]));
  return Array.from(distinct, ([id, { ref, status, outcome }]) => (
    <Group key={id} gap="xs">
      <Link to={`/executions/${encodeURIComponent(id)}`}>Execution of {ref}</Link>
      <Status of={status} />
      {outcome && <Hint>{duration(outcome.durationMs)}</Hint>}
    </Group>
  ));
}

function shifted(time: string, milliseconds: number): string {
  return new Date(Date.parse(time) + milliseconds).toISOString();
}
