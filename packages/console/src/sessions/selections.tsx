import { Button, Group, Stack, Text } from "@mantine/core";
import type { ListedSelection } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { useCan, usePages } from "../api/hooks.ts";
import { Reasons } from "../playground/reasons.tsx";
import { Card } from "../ui/card.tsx";
import { ShowMore } from "../ui/data-table.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { Time, wholePercent } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Notices } from "../ui/notice.tsx";
import { Scorer } from "../ui/scorer.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Status, Tag, Tags } from "../ui/tag.tsx";
import { ReplayDialog } from "./replay-dialog.tsx";
import { TurnExecutions } from "./turn-executions.tsx";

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
            {records.map((record, place) => (
              <Selection key={record.id} record={record} endedAt={records[place - 1]?.time} />
            ))}
          </div>
        )}
      </Loaded>
      <ShowMore pages={pages} />
    </Card>
  );
}

interface SelectionProps {
  record: ListedSelection;
  endedAt: string | undefined;
}

function Selection({ record, endedAt }: SelectionProps): ReactNode {
  const { time, traceId, message, attachments = [], selected, shortlist = [], considered } = record;
  const { request, misses, warnings = [] } = record;
  const can = useCan();
  const [showsExecutions, showExecutions] = useState(false);
  const nearest = considered.find(({ name }) => !shortlist.some((offer) => offer.name === name));
  return (
    <Stack gap={6}>
      <Group gap="xs" c="dimmed">
        <Time at={time} />
        {request.agent && <Tag>agent {request.agent}</Tag>}
        {request.label && <Tag>label {request.label}</Tag>}
        {request.mode !== "auto" && <Tag>mode {request.mode}</Tag>}
      </Group>
      {message && <Text lineClamp={3}>“{message}”</Text>}
      {attachments.length > 0 && <Tags values={attachments.map(({ name }) => name)} />}
      <Notices of={[...new Set(warnings)]} />
      {selected.length === 0 && <Text>No skill was loaded.</Text>}
      {selected.map(({ ref, via, score, confidence, reasons }) => (
        <Stack key={ref} gap={4}>
          <Group gap="0 0.625rem">
            <SkillLink to={ref} />
            <Status of="loaded" />
            <Text c="dimmed">{via === "scored" ? describeScore(score, confidence) : via}</Text>
          </Group>
          {via === "scored" && <Reasons reasons={reasons} />}
        </Stack>
      ))}
      {shortlist.map(({ ref, confidence }) => (
        <Group key={ref} gap="xs">
          <SkillLink to={ref} />
          <Status of="offered" />
          <Text c="dimmed">{wholePercent(confidence)} confidence</Text>
        </Group>
      ))}
      {misses.map(({ ref, by }) => (
        <Group key={ref} gap="xs">
          <SkillLink to={ref} />
          <Tag tone="warn">likely missed</Tag>
          <Text c="dimmed">
            {by === "model" ? "the model loaded it" : "the user named it next"}
          </Text>
        </Group>
      ))}
      {nearest && (
        <Hint>
          Next was {nearest.name} at {nearest.score.toFixed(2)}: {nearest.why}
        </Hint>
      )}
      <Group justify="space-between" gap="xs">
        <div>
          <Scorer of={record} />
          <Hint>
            Trace <code>{traceId}</code>
          </Hint>
        </div>
        <Group gap={6}>
          <Button
            variant="default"
            aria-expanded={showsExecutions}
            onClick={() => showExecutions(!showsExecutions)}
          >
            Executions
          </Button>
          {can("replaySelection") && (
            <DialogButton dialog={<ReplayDialog record={record} />}>Replay</DialogButton>
          )}
        </Group>
      </Group>
      {showsExecutions && <TurnExecutions turn={{ ...record, endedAt }} />}
    </Stack>
  );
}

function describeScore(score: number, confidence: number | undefined): string {
  const scored = `scored ${score.toFixed(2)}`;
  return confidence === undefined ? scored : `${wholePercent(confidence)} confidence, ${scored}`;
}
