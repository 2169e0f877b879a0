import { Box, Button, Checkbox, Group, Kbd, Text } from "@mantine/core";
import { type HotkeyItem, useSet } from "@mantine/hooks";
import type { ReportGroup } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { Card } from "../ui/card.tsx";
import { counted } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Empty } from "../ui/states.tsx";
import { AssignDialog, DismissDialog } from "./dialogs.tsx";
import { GroupRow } from "./group-row.tsx";
import { useCursor } from "./use-cursor.ts";
import { type DecisionTarget, useDecisions } from "./use-decisions.ts";
import { useListKeys } from "./use-list-keys.ts";

interface GroupsProps {
  listed: ReportGroup[];
  listedAt: number;
}

/** A decision is for the selected groups or, if there are none, for the one at the cursor. */
export function Groups({ listed, listedAt }: GroupsProps): ReactNode {
  const decisions = useDecisions(forget);
  // Decided groups are hidden at once, so the next decision need not wait for a slow refetch.
  const groups = listed.filter(({ id }) => (decisions.settledAt.get(id) ?? 0) < listedAt);
  const cursor = useCursor(groups.map(({ id }) => id));
  const selection = useSet<string>();
  const opened = useSet<string>();
  const leftOut = useSet<string>();
  const [asking, ask] = useState<{ to: "assign" | "dismiss"; groups: DecisionTarget[] }>();

  const current = groups[cursor.place];
  const selected = groups.filter(({ id }) => selection.has(id));
  const targets = (selected.length > 0 ? selected : [current ?? []].flat()).map((group) => ({
    group,
    except: group.reports.map(({ id }) => id).filter((id) => leftOut.has(id)),
  }));

  /** The reports that were left out come back as a group of their own, to be decided afresh. */
  function forget(settled: string): void {
    selection.delete(settled);
    for (const { id } of listed.find(({ id }) => id === settled)?.reports ?? []) leftOut.delete(id);
  }

  /** Accepts the groups that have a skill. If none has, it asks which skill they should select. */
  function accept(): void {
    const withSkill = targets.filter(({ group }) => group.skill !== null);
    if (withSkill.length > 0) decisions.accept(withSkill);
    else ask({ to: "assign", groups: targets });
  }

  function selectAll(): void {
    if (selected.length === groups.length) selection.clear();
    else for (const { id } of groups) selection.add(id);
  }

  const actions = [
    { label: "Accept", hotkey: "a", act: accept },
    { label: "Reassign", hotkey: "r", act: () => ask({ to: "assign", groups: targets }) },
    { label: "Dismiss", hotkey: "d", act: () => ask({ to: "dismiss", groups: targets }) },
  ];

  useListKeys(current !== undefined && !asking, [
    ["j", () => cursor.move(1)],
    ["k", () => cursor.move(-1)],
    ["ArrowDown", () => cursor.move(1)],
    ["ArrowUp", () => cursor.move(-1)],
    ["x", () => current && toggle(selection, current.id)],
    ["shift+x", selectAll],
    ["o", () => current && toggle(opened, current.id)],
    // A key that is held down must not decide group after group.
    ...actions.map(
      ({ hotkey, act }): HotkeyItem => [
        hotkey,
        ({ repeat }) => repeat || decisions.isPending || act(),
      ],
    ),
  ]);

  return (
    <>
      {groups.length === 0 ? (
        <NothingWaits />
      ) : (
        <section className="card" aria-label="Groups">
          <div className="card-head inbox-toolbar">
            <Checkbox
              aria-label="Select all"
              checked={selected.length === groups.length}
              indeterminate={selected.length > 0 && selected.length < groups.length}
              onChange={selectAll}
            />
            <Text fw={600} ml={4} role="status">
              {selected.length > 0 && `${selected.length} of `}
              {counted(groups.length, "group")}
            </Text>
            <Hint className="wide-only" ml="sm">
              <Kbd size="xs">j</Kbd> <Kbd size="xs">k</Kbd> move · <Kbd size="xs">x</Kbd> select ·{" "}
              <Kbd size="xs">Shift+X</Kbd> all · <Kbd size="xs">o</Kbd> open
            </Hint>
            <Group gap={6} ml="auto">
              {actions.map(({ label, hotkey, act }) => (
                <Button
                  key={label}
                  variant={act === accept ? "filled" : "default"}
                  aria-keyshortcuts={hotkey}
                  rightSection={
                    <Kbd size="xs" aria-hidden>
                      {hotkey}
                    </Kbd>
                  }
                  loading={decisions.isPending}
                  onClick={act}
                >
                  {label}
                </Button>
              ))}
            </Group>
          </div>
          <Box component="ul" ref={cursor.list} className="rows" m={0} p={0}>
            {groups.map((group, place) => (
              <GroupRow
                key={group.id}
                group={group}
                isCurrent={group === current}
                isSelected={selection.has(group.id)}
                isOpen={opened.has(group.id)}
                leftOut={leftOut}
                refusal={decisions.refusals.get(group.id)}
                onFocus={() => cursor.point(place)}
                onSelect={() => toggle(selection, group.id)}
                onOpen={() => toggle(opened, group.id)}
                onLeaveOut={(report) => toggle(leftOut, report)}
              />
            ))}
          </Box>
        </section>
      )}
      {asking?.to === "assign" && (
        <AssignDialog
          groups={asking.groups}
          onAssign={(name) => decisions.accept(asking.groups, name)}
          onClose={() => ask(undefined)}
        />
      )}
      {asking?.to === "dismiss" && (
        <DismissDialog
          groups={asking.groups}
          onDismiss={() => decisions.dismiss(asking.groups)}
          onClose={() => ask(undefined)}
        />
      )}
    </>
  );
}

function NothingWaits(): ReactNode {
  return (
    <Card>
      <Empty title="Nothing waits">
        Reports come from runtimes, and from sessions' likely misses where messages are kept.
      </Empty>
    </Card>
  );
}

function toggle(set: Set<string>, id: string): void {
  if (!set.delete(id)) set.add(id);
}
