import { Box, Group, Switch, Text } from "@mantine/core";
import { LATEST, type SessionInfo } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { useRead, useWrite } from "../api/hooks.ts";
import { OwnershipOf } from "../skills/ownership.tsx";
import { Card } from "../ui/card.tsx";
import { Hint } from "../ui/hint.tsx";
import { nameIn } from "../ui/reference.tsx";
import { SearchInput } from "../ui/search-input.tsx";
import { Empty } from "../ui/states.tsx";
import { Status } from "../ui/tag.tsx";
import { useTypedParam } from "../ui/use-param.ts";
import { VirtualList } from "../ui/virtual-list.tsx";
import type { Area } from "./live-area.ts";
import { type SkillState, skillStates } from "./skill-states.ts";

export function Toggles(area: Area): ReactNode {
  const [typed, type] = useTypedParam("q");
  const states = skillStates(area);
  // Those in use at first stay on top, so that a row does not jump when it is toggled.
  const [onTop] = useState(
    () => new Set(states.filter(({ status }) => status !== "available").map(({ name }) => name)),
  );
  const shown = states
    .filter(({ name }) => name.includes(typed.trim().toLowerCase()))
    .sort(
      (a, b) =>
        Number(onTop.has(b.name)) - Number(onTop.has(a.name)) || a.name.localeCompare(b.name),
    );

  return (
    <Card
      title="Skills"
      flush
      aside={
        <Box w="14rem">
          <SearchInput label="Filter by name" value={typed} onChange={type} />
        </Box>
      }
    >
      {shown.length === 0 && <Empty title="No skill to show" />}
      <VirtualList
        key={typed}
        label="Skills"
        items={shown}
        rowHeight={68}
        maxHeight="clamp(20rem, 100dvh - 11rem, 90vw)"
      >
        {(skill) => <Toggle key={skill.name} session={area.session} skill={skill} />}
      </VirtualList>
    </Card>
  );
}

function Toggle({ session: info, skill }: { session: SessionInfo; skill: SkillState }): ReactNode {
  const { session, etag } = info;
  const { name, description, status, isOn } = skill;
  // The area also lacks a skill that has no `current` version, and a pin can still load that.
  const isUnlisted = description === undefined;
  const unlisted = useRead("getSkill", { ref: `${name}@${LATEST}` }, { enabled: isUnlisted }).data;
  const isArchived = isUnlisted && unlisted?.status === "archived";
  const enable = useWrite("enableSkill");
  const disable = useWrite("disableSkill");
  const unpin = useWrite("updateSession", {
    onSuccess: ({ enabled }) => enabled.includes(name) && disable.mutate({ session, name }),
  });

  function toggle(): void {
    if (status === "pinned") {
      unpin.mutate({ session, etag, pinned: info.pinned.filter((ref) => nameIn(ref) !== name) });
    } else {
      (isOn ? disable : enable).mutate({ session, name });
    }
  }

  return (
    <>
      <Switch aria-label={name} checked={isOn} onChange={toggle} />
      <Box flex={1} miw={0}>
        <Text fw={500} truncate>
          {name}
        </Text>
        <Hint truncate>
          {isArchived ? "Every turn leaves it out, until it is restored." : description}
        </Hint>
        <Group gap="xs" wrap="nowrap">
          <OwnershipOf skill={name} />
        </Group>
      </Box>
      <Status of={isArchived ? "archived" : status} />
    </>
  );
}
