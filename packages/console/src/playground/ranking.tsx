import { Group, Text } from "@mantine/core";
import type { ConsideredSkill, SelectionOutcome, SelectReply } from "@skillplane/contracts";
import { ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import { useCan, useWrite } from "../api/hooks.ts";
import { Bar } from "../ui/bar.tsx";
import { Card } from "../ui/card.tsx";
import { wholePercent } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Scorer } from "../ui/scorer.tsx";
import { SkillPicker } from "../ui/skill-picker.tsx";
import { Empty } from "../ui/states.tsx";
import { Status, Tag } from "../ui/tag.tsx";
import { SKILL_COLOURS } from "./message-box.tsx";
import { Reasons } from "./reasons.tsx";

interface RankingProps {
  message: string;
  reply: SelectReply;
  /** A skill to answer "why not?" for. */
  asked: string;
  onAsk: (name: string) => void;
}

export function Ranking({ message, reply, asked, onAsk }: RankingProps): ReactNode {
  const { selected, shortlist, considered, explained = [] } = reply;
  const notLoaded = [
    ...explained.filter((skill) => !skill.selected),
    ...considered.filter(({ name }) => name !== asked),
  ];
  const missed = notLoaded.filter(({ name }) => !shortlist.some((skill) => skill.name === name));

  return (
    <>
      <Card title="Selected" flush aside={<Scorer of={reply} />}>
        {selected.length === 0 && (
          <Empty title="No skill is loaded">
            {shortlist.length > 0
              ? "The model may load one from the shortlist."
              : "The model would answer this without one."}
          </Empty>
        )}
        <div className="rows">
          {selected.map((skill, place) => (
            <div key={skill.name} data-skill={place % SKILL_COLOURS}>
              <SkillRow skill={skill} outcome="loaded" message={message}>
                <Text c="dimmed" lineClamp={2} mb={6}>
                  {skill.summary}
                </Text>
                <Group gap={4}>
                  <Tag>score {skill.score.toFixed(2)}</Tag>
                  {skill.via !== "scored" && (
                    <Tag>{skill.neededBy ? `needed by ${skill.neededBy}` : skill.via}</Tag>
                  )}
                  {!skill.loaded && <Tag tone="warn">summary only</Tag>}
                  <Reasons reasons={skill.reasons} />
                </Group>
              </SkillRow>
            </div>
          ))}
        </div>
      </Card>
      {shortlist.length > 0 && (
        <Card title="Shortlist" flush aside={<Hint>Plausible, so the model may load one</Hint>}>
          <div className="rows">
            {shortlist.map((skill) => (
              <SkillRow key={skill.name} skill={skill} outcome="offered" message={message}>
                <Text c="dimmed" lineClamp={2}>
                  {skill.summary}
                </Text>
                <WhyNot skill={notLoaded.find(({ name }) => name === skill.name)} />
              </SkillRow>
            ))}
          </div>
        </Card>
      )}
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
        {missed.length === 0 && <Empty title="No other skill scored" />}
        <div className="rows">
          {missed.map((skill) => (
            <SkillRow key={skill.name} skill={skill} outcome="missed" message={message}>
              <WhyNot skill={skill} />
            </SkillRow>
          ))}
        </div>
      </Card>
    </>
  );
}

function WhyNot({ skill }: { skill: ConsideredSkill | undefined }): ReactNode {
  return (
    skill && (
      <Hint>
        Score {skill.score.toFixed(2)} · {skill.why}
      </Hint>
    )
  );
}

interface SkillRowProps {
  skill: { name: string; confidence: number };
  outcome: SelectionOutcome;
  message: string;
  children: ReactNode;
}

function SkillRow({
  skill: { name, confidence },
  outcome,
  message,
  children,
}: SkillRowProps): ReactNode {
  const can = useCan();
  const isLoaded = outcome === "loaded";
  const expectation = `should ${isLoaded ? "not " : ""}select ${name}`;
  const add = useWrite("addScenarios", {
    done: () => `Saved as a scenario: this message ${expectation}.`,
  });
  const scenario = { kind: "selection", message, shouldSelect: !isLoaded } as const;

  return (
    <div className="score-row">
      <Group gap="xs">
        <SkillLink to={name} />
        <Status of={outcome} />
      </Group>
      <Bar value={confidence} max={1} tone={isLoaded ? "accent" : "plain"} />
      <Text ta="right" textWrap="nowrap">
        <b>{wholePercent(confidence)}</b> confidence
      </Text>
      {can("addScenarios") && (
        <IconButton
          label={`Save as a scenario: ${expectation}`}
          icon={isLoaded ? ThumbsDown : ThumbsUp}
          onClick={() => add.mutate({ name, scenarios: [scenario] })}
        />
      )}
      <div className="score-details">{children}</div>
    </div>
  );
}
