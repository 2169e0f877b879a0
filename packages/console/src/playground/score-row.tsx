import { Group, Stack, Text } from "@mantine/core";
import type { SelectionOutcome } from "@skillplane/contracts";
import { ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "../api/hooks.ts";
import { OwnershipOf } from "../skills/ownership.tsx";
import { Bar } from "../ui/bar.tsx";
import { wholePercent } from "../ui/format.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Status } from "../ui/tag.tsx";

interface ScoreRowProps {
  skill: { name: string; confidence: number };
  outcome: SelectionOutcome;
  /** Says that this outcome is wrong. Without it, the thumb is disabled. */
  onThumb: ((name: string) => void) | undefined;
  children: ReactNode;
}

export function ScoreRow({
  skill: { name, confidence },
  outcome,
  onThumb,
  children,
}: ScoreRowProps): ReactNode {
  const can = useCan();
  const isLoaded = outcome === "loaded";

  return (
    <div className="score-row">
      <Group gap="0 0.625rem">
        <SkillLink to={name} />
        <Status of={outcome} />
        <OwnershipOf skill={name} />
      </Group>
      <Bar value={confidence} max={1} tone={isLoaded ? "accent" : "plain"} />
      <Text ta="right" textWrap="nowrap">
        <b>{wholePercent(confidence)}</b> confidence
      </Text>
      {can("addScenarios") && (
        <IconButton
          label={`Save as a scenario: should ${isLoaded ? "not " : ""}select ${name}`}
          icon={isLoaded ? ThumbsDown : ThumbsUp}
          disabled={!onThumb}
          onClick={() => onThumb?.(name)}
        />
      )}
      <Stack gap={4} className="score-details">
        {children}
      </Stack>
    </div>
  );
}
