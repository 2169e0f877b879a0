import { Group, Text } from "@mantine/core";
import type { ConsideredSkill, SelectReply } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { type InputOf, useRead } from "../api/hooks.ts";
import { useLabelling } from "../scenarios/use-labelling.ts";
import { Card } from "../ui/card.tsx";
import { Hint } from "../ui/hint.tsx";
import { Scorer } from "../ui/scorer.tsx";
import { SkillPicker } from "../ui/skill-picker.tsx";
import { Empty } from "../ui/states.tsx";
import { Tag } from "../ui/tag.tsx";
import { describeReasons } from "./describe-reasons.ts";
import { SKILL_COLOURS } from "./message-box.tsx";
import { Reasons } from "./reasons.tsx";
import { RightSkillDialog, type WrongAnswer } from "./right-skill-dialog.tsx";
import { ScoreRow } from "./score-row.tsx";

interface RankingProps {
  request: InputOf<"select">;
  reply: SelectReply;
  /** False while the reply on screen is that of an earlier request. */
  isCurrent: boolean;
  /** A skill to answer "why not?" for. */
  asked: string;
  onAsk: (name: string) => void;
}

export function Ranking({ request, reply, isCurrent, asked, onAsk }: RankingProps): ReactNode {
  const { message } = request;
  const { selected, shortlist, considered, explained = [] } = reply;
  const [wrongAnswer, setWrongAnswer] = useState<WrongAnswer>();
  const labelling = useLabelling();
  const offered = shortlist.map(({ name }) => name);
  const missed = [
    ...explained.filter((skill) => !skill.selected),
    ...considered.filter(({ name }) => !explained.some((skill) => skill.name === name)),
  ].filter(({ name }) => !offered.includes(name));

  // A reply has reasons only for the skills that it loads, and for those that it is asked about.
  const offers = useRead(
    "select",
    { ...request, explain: offered },
    { enabled: isCurrent && offered.length > 0 },
  ).data?.explained;

  function askForRightSkill(wrong: string): void {
    const names = [...selected, ...shortlist, ...missed].map(({ name }) => name);
    setWrongAnswer({ message, wrong, candidates: names.filter((name) => name !== wrong) });
  }
  const thumbDown = isCurrent ? askForRightSkill : undefined;
  const thumbUp = isCurrent
    ? (name: string): void => labelling.save(message, { [name]: true })
    : undefined;

  return (
    <>
      {wrongAnswer && (
        <RightSkillDialog answer={wrongAnswer} onClose={() => setWrongAnswer(undefined)} />
      )}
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
              <ScoreRow skill={skill} outcome="loaded" onThumb={thumbDown}>
                <Text c="dimmed" lineClamp={2}>
                  {skill.summary}
                </Text>
                <Group gap={4}>
                  <Tag>score {skill.score.toFixed(2)}</Tag>
                  {skill.via !== "scored" && (
                    <Tag>{skill.neededBy ? `needed by ${skill.neededBy}` : skill.via}</Tag>
                  )}
                  {!skill.loaded && <Tag tone="warn">summary only</Tag>}
                </Group>
                <Reasons reasons={skill.reasons} />
              </ScoreRow>
            </div>
          ))}
        </div>
      </Card>
      {shortlist.length > 0 && (
        <Card title="Shortlist" flush aside={<Hint>Plausible, so the model may load one</Hint>}>
          <div className="rows">
            {shortlist.map((skill) => {
              const offer = offers?.find(({ name }) => name === skill.name);
              return (
                <ScoreRow key={skill.name} skill={skill} outcome="offered" onThumb={thumbUp}>
                  <Text c="dimmed" lineClamp={2}>
                    {skill.summary}
                  </Text>
                  <WhyNot skill={offer ?? considered.find(({ name }) => name === skill.name)} />
                  <Hint mih="1lh">{describeReasons(offer?.reasons ?? [])}</Hint>
                </ScoreRow>
              );
            })}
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
            <ScoreRow key={skill.name} skill={skill} outcome="missed" onThumb={thumbUp}>
              <WhyNot skill={skill} />
              <Reasons reasons={explained.find(({ name }) => name === skill.name)?.reasons ?? []} />
            </ScoreRow>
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
