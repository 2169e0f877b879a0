import { Box, Button, Group, Stack, Text } from "@mantine/core";
import type { Contest, ContestedMessage, Overlap } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useCan } from "../api/hooks.ts";
import { playgroundPath } from "../playground/link.ts";
import { useLabelling } from "../scenarios/use-labelling.ts";
import { ArchiveDialog } from "../skill/actions.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { counted } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Pair, type ShownOverlap } from "./competitors.tsx";

const ORIGINS: Record<ContestedMessage["from"], string> = {
  scenario: "A scenario of",
  report: "An accepted report of",
  example: "An example of",
  summary: "From the summary of",
  name: "From the name of",
};

/** Two skills that load for each other's messages, with the remedies. */
export function ContestedPair({
  contest,
  ...overlap
}: ShownOverlap & { contest: Contest }): ReactNode {
  const { skills } = overlap;
  return (
    <Stack gap="xs" role="group" aria-label={skills.join(" and ")}>
      <Pair overlap={overlap} />
      <Text>
        They fight over {contest.contested} of {counted(contest.tried, "message")} tried.
      </Text>
      {contest.messages.map((contested) => (
        <Message key={contested.message} pair={skills} {...contested} />
      ))}
      {skills.map((name) => (
        <Remedies key={name} name={name} />
      ))}
    </Stack>
  );
}

function Message({
  pair,
  message,
  meantFor,
  from,
  loaded,
}: ContestedMessage & { pair: Overlap["skills"] }): ReactNode {
  // A copy of a reported message would put an end user's words in the log, which cannot erase them.
  const mayCopy = from !== "report";
  const mayLabel = useCan()("addScenarios") && mayCopy;
  const { save } = useLabelling();
  const [first, second] = pair;
  const outcome = loaded.length > 1 ? `both, ${loaded[0]} first` : `only ${loaded[0]}`;

  return (
    <Stack gap={4} className="contested-message">
      <Text lineClamp={2}>“{message}”</Text>
      <Hint>
        {ORIGINS[from]} {meantFor}. It loads {outcome}.{" "}
        {mayCopy && <Link to={playgroundPath(message)}>See why</Link>}
      </Hint>
      {mayLabel && (
        <Group gap={4}>
          <Hint>It should select</Hint>
          {[[first], [second], pair].map((right) => (
            <Button
              key={right.join()}
              variant="subtle"
              size="compact-xs"
              onClick={() =>
                save(message, { [first]: right.includes(first), [second]: right.includes(second) })
              }
            >
              {right.length > 1 ? "both" : right[0]}
            </Button>
          ))}
        </Group>
      )}
    </Stack>
  );
}

function Remedies({ name }: { name: string }): ReactNode {
  const can = useCan();
  if (!can("reviseSkill")) return null;
  return (
    <Group gap={6} role="group" aria-label={`Remedies for ${name}`}>
      <Box flex="1 1 10rem">
        <SkillLink to={name} />
      </Box>
      <Group gap={6}>
        <Button variant="default" component={Link} to={`/skills/${name}/scenarios`}>
          Add scenarios
        </Button>
        <Button variant="default" component={Link} to={`/skills/${name}/edit`}>
          Reword
        </Button>
        <DialogButton dialog={<ArchiveDialog name={name} />}>Archive</DialogButton>
      </Group>
    </Group>
  );
}
