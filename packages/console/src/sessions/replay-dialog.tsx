import { Group, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import type { ReplayDifference, SelectionRecord } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { type OutputOf, useWrite } from "../api/hooks.ts";
import { FormDialog } from "../ui/form.tsx";
import { wholePercent } from "../ui/format.tsx";
import { Notice, Notices } from "../ui/notice.tsx";
import { Scorer } from "../ui/scorer.tsx";
import { Status } from "../ui/tag.tsx";

const CATALOGUES = [
  { value: "recorded", label: "As it was then" },
  { value: "current", label: "As it is today" },
];

export function ReplayDialog({ record }: { record: SelectionRecord }): ReactNode {
  const [typed, setTyped] = useInputState("");
  const [catalogue, setCatalogue] = useState<"recorded" | "current">("recorded");
  const write = useWrite("replaySelection", { inline: true });
  const message = record.message === undefined ? typed : undefined;

  return (
    <FormDialog
      title="Replay this selection"
      action="Replay"
      write={write}
      onSubmit={() => write.mutate({ id: record.id, catalogue, message })}
    >
      {message !== undefined && (
        <TextInput
          label="Message"
          description="The record did not keep it."
          required
          data-autofocus
          value={typed}
          onChange={setTyped}
        />
      )}
      <NativeSelect
        label="Catalogue"
        data={CATALOGUES}
        value={catalogue}
        onChange={({ target }) => setCatalogue(target.value as typeof catalogue)}
      />
      {write.data && <Replayed {...write.data} />}
    </FormDialog>
  );
}

function Replayed({ replayed, comparable, differences }: OutputOf<"replaySelection">): ReactNode {
  const outcomes = [
    ...replayed.selected.map(({ ref }) => ({ ref, outcome: "loaded" })),
    ...replayed.shortlist.map(({ ref }) => ({ ref, outcome: "offered" })),
  ];
  return (
    <Stack gap="xs">
      <Notices of={replayed.warnings} />
      {comparable && differences.length === 0 && <Notice tone="good">Nothing differs.</Notice>}
      {differences.map(({ name, ...sides }) => (
        <Notice key={name} tone="plain">
          {name} was {describe(sides.recorded, sides.recordedOffer)}. In the replay it is{" "}
          {describe(sides.replayed, sides.replayedOffer)}.
        </Notice>
      ))}
      {outcomes.length === 0 && <Text>The replay loads and offers no skill.</Text>}
      {outcomes.map(({ ref, outcome }) => (
        <Group key={ref} gap="xs">
          <Text>{ref}</Text>
          <Status of={outcome} />
        </Group>
      ))}
      <Scorer of={replayed} />
    </Stack>
  );
}

function describe(
  loaded: ReplayDifference["recorded"],
  offer: ReplayDifference["recordedOffer"],
): string {
  if (loaded) return `loaded as ${loaded.ref} (${loaded.via}, score ${loaded.score.toFixed(2)})`;
  if (offer) return `offered as ${offer.ref} (${wholePercent(offer.confidence)} confidence)`;
  return "missed";
}
