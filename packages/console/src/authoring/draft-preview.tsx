import { Box, Group, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedValue, useInputState } from "@mantine/hooks";
import { deriveName, type SelectionOutcome } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { type OutputOf, useRead } from "../api/hooks.ts";
import { Competitors } from "../overlaps/competitors.tsx";
import { Card } from "../ui/card.tsx";
import { wholePercent } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Scorer } from "../ui/scorer.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Tag, type Tone } from "../ui/tag.tsx";
import { type DraftProps, linesOf, previewOf } from "./draft.ts";

const MAX_MESSAGES = 200;

/** How the draft would fare in the catalogue, kept up as it is typed. */
export function DraftPreview({ base, draft: typed }: DraftProps): ReactNode {
  const [trial, setTrial] = useInputState("");
  const [draft] = useDebouncedValue(typed, 250);
  const [tried] = useDebouncedValue(trial, 250);
  const unwanted = linesOf(draft.counterExamples);
  const messages = linesOf([tried, draft.examples, draft.counterExamples].join("\n")).slice(
    0,
    MAX_MESSAGES,
  );
  const name = deriveName(draft.name);
  const isReady = name !== "" && draft.summary.trim() !== "";
  const preview = useRead(
    "previewDraft",
    { ...previewOf(base, draft), messages, impact: false },
    { enabled: isReady, keepPrevious: true },
  );

  if (!isReady) return <NoPreview />;
  return (
    <Stack pos="sticky" top="1rem">
      <Card
        title="Would it be selected?"
        flush
        aside={preview.data && <Scorer of={preview.data} />}
      >
        <div className="rows">
          <TextInput
            aria-label="Try a message"
            placeholder="Try a message"
            value={trial}
            onChange={setTrial}
          />
          <Loaded query={preview}>
            {({ messages }) =>
              messages.map((verdict) => (
                <Verdict
                  key={verdict.message}
                  verdict={verdict}
                  isWanted={!unwanted.includes(verdict.message)}
                />
              ))
            }
          </Loaded>
        </div>
      </Card>
      {preview.data && (
        <Card title="Competes with" flush>
          <Competitors name={name} overlaps={preview.data.overlaps} />
        </Card>
      )}
    </Stack>
  );
}

export function NoPreview(): ReactNode {
  return (
    <Card title="Would it be selected?">
      <Empty title="Give it a name of its own and a summary">
        You will see here which messages select it, and which skills it competes with.
      </Empty>
    </Card>
  );
}

/** An offer passes both kinds of scenario but is ideal for neither, so it is neutral. */
const TONES: Record<"wanted" | "unwanted", Record<SelectionOutcome, Tone>> = {
  wanted: { loaded: "good", offered: "accent", missed: "bad" },
  unwanted: { loaded: "bad", offered: "accent", missed: "good" },
};

interface VerdictProps {
  verdict: OutputOf<"previewDraft">["messages"][number];
  isWanted: boolean;
}

function Verdict({
  verdict: { message, outcome, confidence, why, wonInstead },
  isWanted,
}: VerdictProps): ReactNode {
  return (
    <Group wrap="nowrap" align="start">
      <Box flex={1}>
        <Text>{message}</Text>
        <Hint>
          {wholePercent(confidence)} confidence · {why}
          {wonInstead && ` · ${wonInstead} wins`}
        </Hint>
      </Box>
      <Tag tone={TONES[isWanted ? "wanted" : "unwanted"][outcome]}>{outcome}</Tag>
    </Group>
  );
}
