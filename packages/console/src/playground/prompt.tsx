import { Group, Stack, Text } from "@mantine/core";
import type { SelectionBudget, SelectReply } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Bar } from "../ui/bar.tsx";
import { Card } from "../ui/card.tsx";
import { Copy } from "../ui/copy.tsx";
import { Hint } from "../ui/hint.tsx";
import { PlainText } from "../ui/plain-text.tsx";
import { Empty } from "../ui/states.tsx";

export function Prompt({
  reply: { prompt, selected, shortlistPrompt },
  budget,
}: {
  reply: SelectReply;
  budget: SelectionBudget;
}): ReactNode {
  return (
    <Stack>
      <Card title="Budget">
        <Group grow gap="lg">
          <Used noun="skills" used={selected.length} of={budget.skills} />
          <Used noun="characters" used={prompt.length} of={budget.characters} />
        </Group>
      </Card>
      {shortlistPrompt && (
        <Card title="Shortlist prompt" flush aside={<Copy text={shortlistPrompt} />}>
          <Hint px="md" py="xs">
            It goes beside the user's message, so the prompt stays the same for caches.
          </Hint>
          <PlainText height="16rem">{shortlistPrompt}</PlainText>
        </Card>
      )}
      <Card title="Prompt" flush aside={prompt && <Copy text={prompt} />}>
        {prompt ? (
          <PlainText height="max(16rem, 100dvh - 23.5rem)">{prompt}</PlainText>
        ) : (
          <Empty title="Nothing is added to the prompt" />
        )}
      </Card>
    </Stack>
  );
}

function Used({ noun, used, of }: { noun: string; used: number; of: number }): ReactNode {
  return (
    <Stack gap={6}>
      <Text c="dimmed">
        <Text span fw={600} c="var(--text)">
          {used.toLocaleString()}
        </Text>{" "}
        of {of.toLocaleString()} {noun}
      </Text>
      <Bar value={used} max={of} tone={used > of ? "warn" : "accent"} />
    </Stack>
  );
}
