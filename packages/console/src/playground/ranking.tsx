import { Group, Text } from "@mantine/core";
import type { SelectReply } from "@skillplane/contracts";
import { ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import { useCan, useWrite } from "../api/hooks.ts";
import { Bar } from "../ui/bar.tsx";
import { Card } from "../ui/card.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { SkillLink } from "../ui/links.tsx";
import { SkillPicker } from "../ui/skill-picker.tsx";
import { Empty } from "../ui/states.tsx";
import { Tag } from "../ui/tag.tsx";
import { SKILL_COLOURS } from "./message-box.tsx";
import { Reasons } from "./reasons.tsx";

const USUAL_THRESHOLD = 1;

interface RankingProps {
  message: string;
  reply: SelectReply;
  /** A skill to answer "why not?" for. */
  asked: string;
  onAsk: (name: string) => void;
}

export function Ranking({
  message,
  reply: { selected, considered, explained = [] },
  asked,
  onAsk,
}: RankingProps): ReactNode {
  const max = Math.max(
    2 * USUAL_THRESHOLD,
    ...[...selected, ...considered].map(({ score }) => score),
  );
  const others = [
    ...explained.filter((skill) => !skill.selected),
    ...considered.filter(({ name }) => name !== asked),
  ];

  return (
    <>
      <Card
        title="Selected"
        flush
        aside={
          <Text size="xs" c="dimmed">
            The line is the usual threshold, {USUAL_THRESHOLD}
          </Text>
        }
      >
        {selected.length === 0 && (
          <Empty title="No skill is selected">The model would answer this without one.</Empty>
        )}
        <div className="rows">
          {selected.map((skill, place) => (
            <div key={skill.name} data-skill={place % SKILL_COLOURS}>
              <ScoreRow
                name={skill.name}
                score={skill.score}
                message={message}
                max={max}
                isSelected
              >
                <Text c="dimmed" lineClamp={2} mb={6}>
                  {skill.summary}
                </Text>
                <Group gap={4}>
                  {skill.via !== "scored" && (
                    <Tag>{skill.neededBy ? `needed by ${skill.neededBy}` : skill.via}</Tag>
                  )}
                  {!skill.loaded && <Tag tone="warn">summary only</Tag>}
                  <Reasons reasons={skill.reasons} />
                </Group>
              </ScoreRow>
            </div>
          ))}
        </div>
      </Card>
      <Card
        title="Nearly selected"
        flush
        aside={
          <SkillPicker
            aria-label="Why not another skill?"
            placeholder="Why not…?"
            value={asked}
            onChange={onAsk}
          />
        }
      >
        {others.length === 0 && <Empty title="No other skill scored" />}
        <div className="rows">
          {others.map((skill) => (
            <ScoreRow key={skill.name} {...skill} message={message} max={max} isSelected={false}>
              <Text size="xs" c="dimmed" mt={-6}>
                {skill.why}
              </Text>
            </ScoreRow>
          ))}
        </div>
      </Card>
    </>
  );
}

interface ScoreRowProps {
  name: string;
  score: number;
  max: number;
  isSelected: boolean;
  message: string;
  children: ReactNode;
}

function ScoreRow({ name, score, max, isSelected, message, children }: ScoreRowProps): ReactNode {
  const can = useCan();
  const expectation = `should ${isSelected ? "not " : ""}select ${name}`;
  const add = useWrite("addScenarios", {
    done: () => `Saved as a scenario: this message ${expectation}.`,
  });
  const scenario = { kind: "selection", message, shouldSelect: !isSelected } as const;

  return (
    <div className="score-row">
      <div>
        <SkillLink to={name} />
      </div>
      <Bar value={score} max={max} mark={USUAL_THRESHOLD} tone={isSelected ? "accent" : "plain"} />
      <Text fw={600} ta="right" textWrap="nowrap">
        {score.toFixed(2)}
      </Text>
      {can("addScenarios") && (
        <IconButton
          label={`Save as a scenario: ${expectation}`}
          icon={isSelected ? ThumbsDown : ThumbsUp}
          onClick={() => add.mutate({ name, scenarios: [scenario] })}
        />
      )}
      <div className="score-details">{children}</div>
    </div>
  );
}
