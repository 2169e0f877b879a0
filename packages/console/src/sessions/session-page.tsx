import { Box, SegmentedControl, Switch, Text } from "@mantine/core";
import { type SelectionMode, selectionMode } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { useParams } from "react-router";
import { useCan, useRead, useWrite } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { Hint } from "../ui/hint.tsx";
import { Page } from "../ui/page.tsx";
import { SearchInput } from "../ui/search-input.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Status, Tag } from "../ui/tag.tsx";
import { useTypedParam } from "../ui/use-param.ts";
import { VirtualList } from "../ui/virtual-list.tsx";
import { type Area, useLiveArea } from "./live-area.ts";
import { Selections } from "./selections.tsx";

export function SessionPage(): ReactNode {
  const { session = "" } = useParams();
  const can = useCan();
  const live = useLiveArea(session);
  // A WebSocket cannot say why it was refused, and some proxies pass none.
  const read = useRead("getSkillsArea", { session }, { enabled: !live });
  const area = live ? { ...read, data: live, error: null } : read;
  const update = useWrite("updateSession");

  return (
    <Page
      title={session}
      tags={<Tag tone={live ? "good" : "warn"}>{live ? "live" : "connecting"}</Tag>}
      about="An enabled skill is loaded on the next turn, and stays in the prompt."
      actions={
        area.data && (
          <SegmentedControl
            aria-label="Mode"
            data={selectionMode.options}
            value={area.data.session.mode}
            onChange={(mode) => update.mutate({ session, mode: mode as SelectionMode })}
          />
        )
      }
    >
      <div className="columns even">
        <Loaded<Area> query={area}>{(area) => <Toggles {...area} />}</Loaded>
        {can("listSelections") && <Selections session={session} />}
      </div>
    </Page>
  );
}

function Toggles({ session: { session }, skills }: Area): ReactNode {
  const [typed, type] = useTypedParam("q");
  const enable = useWrite("enableSkill");
  const disable = useWrite("disableSkill");
  // Those that were on at first stay on top, so that a row does not jump when it is toggled.
  const [onTop] = useState(
    () => new Set(skills.filter(({ status }) => status !== "available").map(({ name }) => name)),
  );
  const shown = skills
    .filter(({ name }) => name.includes(typed.trim().toLowerCase()))
    .sort((a, b) => Number(onTop.has(b.name)) - Number(onTop.has(a.name)));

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
        label="Skills"
        items={shown}
        rowHeight={52}
        maxHeight="max(20rem, 100dvh - 11rem)"
      >
        {({ name, description, status }) => (
          <>
            <Switch
              aria-label={name}
              checked={status !== "available"}
              onChange={({ target }) =>
                (target.checked ? enable : disable).mutate({ session, name })
              }
            />
            <Box flex={1} miw={0}>
              <Text fw={500} truncate>
                {name}
              </Text>
              <Hint truncate>{description}</Hint>
            </Box>
            <Status of={status} />
          </>
        )}
      </VirtualList>
    </Card>
  );
}
