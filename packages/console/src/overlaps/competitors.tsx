import { Group, Stack, Text } from "@mantine/core";
import type { Overlap, SkillOwnership } from "@skillplane/contracts";
import { Fragment, type ReactNode } from "react";
import { Ownership } from "../skills/ownership.tsx";
import { wholePercent } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Empty } from "../ui/states.tsx";
import { Tags } from "../ui/tag.tsx";

/** A draft's overlaps come without `ownership`. */
export type ShownOverlap = Overlap & { ownership?: SkillOwnership[] };

/** Pairs of skills. Where all are with one skill, `name` leaves that one out. */
export function Competitors({
  name,
  overlaps,
}: {
  name?: string;
  overlaps: ShownOverlap[];
}): ReactNode {
  if (overlaps.length === 0) return <Empty title="No other skill comes close" />;
  return (
    <div className="rows">
      {overlaps.map((overlap) => (
        <Pair key={overlap.skills.join()} name={name} overlap={overlap} />
      ))}
    </div>
  );
}

export function Pair({ name, overlap }: { name?: string; overlap: ShownOverlap }): ReactNode {
  const { skills, similarity, words, ownership } = overlap;
  const shown = skills.filter((skill) => skill !== name);
  return (
    <Stack gap={4}>
      <Group justify="space-between" wrap="nowrap" align="start">
        <Group gap="0 0.375rem">
          {shown.map((skill, place) => {
            const owner = ownership?.find((each) => each.name === skill);
            return (
              <Fragment key={skill}>
                {place > 0 && " and "}
                <SkillLink to={skill} />
                {owner && <Ownership of={owner} />}
              </Fragment>
            );
          })}
        </Group>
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
