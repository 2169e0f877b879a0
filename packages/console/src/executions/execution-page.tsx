import { Group, Stack } from "@mantine/core";
import type { Execution } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { useCan, useRead } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { Facts } from "../ui/facts.tsx";
import { duration, Time } from "../ui/format.tsx";
import { SkillLink, TraceLink } from "../ui/links.tsx";
import { Page } from "../ui/page.tsx";
import { Json } from "../ui/plain-text.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Status } from "../ui/tag.tsx";

export function ExecutionPage(): ReactNode {
  const { executionId = "" } = useParams();
  const can = useCan();
  const query = useRead(
    "getExecution",
    { executionId },
    { poll: ({ status }) => status === "running" && 2000 },
  );
  return (
    <Page
      title="Execution"
      tags={query.data && <Status of={query.data.status} />}
      about={executionId}
    >
      <Loaded query={query}>
        {(execution) => (
          <div className="columns even">
            <Card title="Record">
              <ExecutionFacts execution={execution} />
            </Card>
            {can("getExecutionPayloads") && <Payloads executionId={executionId} />}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function ExecutionFacts({ execution }: { execution: Execution }): ReactNode {
  const { outcome, session, parentExecutionId: parent } = execution;
  return (
    <Facts
      of={{
        Skill: <SkillLink to={execution.ref} />,
        Agent: execution.agent,
        Trace: <TraceLink id={execution.traceId} />,
        Parent: parent,
        Session: session && <Link to={`/sessions/${encodeURIComponent(session)}`}>{session}</Link>,
        Started: <Time at={execution.startedAt} />,
        Took: outcome && duration(outcome.durationMs),
        Error: outcome?.errorType,
        "Model calls": outcome?.modelCalls,
        "Tool calls": outcome?.toolCalls,
        Tokens: outcome?.tokens && `${outcome.tokens.input} in, ${outcome.tokens.output} out`,
        Artifacts: outcome?.artifacts.join(", "),
        Scores: execution.scores.map(({ name, value }) => `${name} ${value}`).join(", "),
        Validation: outcome && outcome.validation.rules.length > 0 && (
          <Stack gap={4}>
            {outcome.validation.rules.map(({ rule, status }) => (
              <Group key={rule} gap="xs">
                {rule}
                <Status of={status} />
              </Group>
            ))}
          </Stack>
        ),
      }}
    />
  );
}

function Payloads({ executionId }: { executionId: string }): ReactNode {
  return (
    <Card title="Payloads" flush>
      <Loaded query={useRead("getExecutionPayloads", { executionId })}>
        {(payloads) =>
          payloads.start || payloads.finish ? (
            <Json value={payloads} />
          ) : (
            <Empty title="They have expired, or were erased" />
          )
        }
      </Loaded>
    </Card>
  );
}
