import { Group, Stack, Text } from "@mantine/core";
import type { SelectionRecord } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useCan, usePages } from "../api/hooks.ts";
import { Reasons } from "../playground/reasons.tsx";
import { Card } from "../ui/card.tsx";
import { ShowMore } from "../ui/data-table.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { Time, wholePercent } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { SkillLink, TraceLink } from "../ui/links.tsx";
import { Scorer } from "../ui/scorer.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Status, Tags } from "../ui/tag.tsx";
import { ReplayDialog } from "./replay-dialog.tsx";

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

function Selection(record: SelectionRecord): ReactNode {
  const { time, traceId, message, attachments = [], selected, shortlist = [], considered } = record;
  const can = useCan();
  const nearest = considered.find(({ name }) => !shortlist.some((offer) => offer.name === name));
  return (
    <Stack gap={6}>
      <Group justify="space-between" c="dimmed">
        <Time at={time} />
        <TraceLink id={traceId} />
      </Group>
      {message && <Text lineClamp={3}>“{message}”</Text>}
      {attachments.length > 0 && <Tags values={attachments.map(({ name }) => name)} />}
      {selected.length === 0 && <Text>No skill was loaded.</Text>}
      {selected.map(({ ref, via, score, confidence, reasons }) => (
        <Stack key={ref} gap={4}>
          <Group gap="xs">
            <SkillLink to={ref} />
            <Status of="loaded" />
            <Text c="dimmed">{via === "scored" ? describeScore(score, confidence) : via}</Text>
          </Group>
          {reasons.length > 0 && (
            <Group gap={4}>
              <Reasons reasons={reasons} />
            </Group>
          )}
        </Stack>
      ))}
      {shortlist.map(({ ref, confidence }) => (
        <Group key={ref} gap="xs">
          <SkillLink to={ref} />
          <Status of="offered" />
          <Text c="dimmed">{wholePercent(confidence)} confidence</Text>
        </Group>
      ))}
      {nearest && (
        <Hint>
          Next was {nearest.name} at {nearest.score.toFixed(2)}: {nearest.why}
        </Hint>
      )}
      <Group justify="space-between">
        <Scorer of={record} />
        {can("replaySelection") && (
          <DialogButton dialog={<ReplayDialog record={record} />}>Replay</DialogButton>
        )}
      </Group>
    </Stack>
  );
}

function describeScore(score: number, confidence: number | undefined): string {
  const scored = `scored ${score.toFixed(2)}`;
  return confidence === undefined ? scored : `${wholePercent(confidence)} confidence, ${scored}`;
}
