import { Group, Stack, Text } from "@mantine/core";
import type { Overlap } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { wholePercent } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Empty } from "../ui/states.tsx";
import { Tags } from "../ui/tag.tsx";

/** Pairs of skills. Where all are with one skill, `name` leaves that one out. */
export function Competitors({ name, overlaps }: { name?: string; overlaps: Overlap[] }): ReactNode {
  if (overlaps.length === 0) return <Empty title="No other skill comes close" />;
  return (
    <div className="rows">
      {overlaps.map((overlap) => (
        <Pair key={overlap.skills.join()} name={name} overlap={overlap} />
      ))}
    </div>
  );
}

export function Pair({ name, overlap }: { name?: string; overlap: Overlap }): ReactNode {
  const { skills, similarity, words } = overlap;
  return (
    <Stack gap={4}>
      <Group justify="space-between" wrap="nowrap" align="start">
        <div>
          {name ? (
            <SkillLink to={skills[0] === name ? skills[1] : skills[0]} />
          ) : (
            <>
              <SkillLink to={skills[0]} /> and <SkillLink to={skills[1]} />
            </>
          )}
        </div>
        <Text c="dimmed" textWrap="nowrap">
          {wholePercent(similarity)} alike
        </Text>
      </Group>
      {words.length > 0 ? (
        <Tags values={words.slice(0, 6)} />
      ) : (
        <Hint>Alike in meaning, with no words in common</Hint>
      )}
    </Stack>
  );
}
