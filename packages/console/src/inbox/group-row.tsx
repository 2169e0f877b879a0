import { Anchor, Checkbox, Group, Stack, Text } from "@mantine/core";
import type { ReportGroup } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Ownership } from "../skills/ownership.tsx";
import { counted } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Notice } from "../ui/notice.tsx";
import { Tag } from "../ui/tag.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";

const PREVIEWED = 3;

interface GroupRowProps {
  group: ReportGroup;
  isCurrent: boolean;
  isSelected: boolean;
  isOpen: boolean;
  /** The reports, of any group, that a decision leaves waiting. */
  leftOut: ReadonlySet<string>;
  refusal: string | undefined;
  onFocus: () => void;
  onSelect: () => void;
  onOpen: () => void;
  onLeaveOut: (report: string) => void;
}

export function GroupRow({ group, isOpen, leftOut, refusal, ...row }: GroupRowProps): ReactNode {
  const { skill, ownership, reports, times } = group;
  const misses = reports.reduce((sum, report) => sum + report.misses, 0);
  const included = reports.filter(({ id }) => !leftOut.has(id));
  const facts = [
    counted(reports.length, "message"),
    `reported ${counted(times, "time")}`,
    misses > 0 && counted(misses, "likely miss", "likely misses"),
  ];

  return (
    <li
      className="inbox-group"
      aria-current={row.isCurrent}
      onFocus={row.onFocus}
      onPointerDown={row.onFocus}
    >
      <Checkbox
        aria-label={`${headingOf(group)} ${skill ?? ""}: ${reports[0]?.excerpt}`}
        checked={row.isSelected}
        onChange={row.onSelect}
      />
      <Stack gap={4}>
        <Group gap="0 0.625rem" align="baseline">
          <Text fw={600}>{headingOf(group)}</Text>
          {skill && <SkillLink to={skill} tab="scenarios" />}
          {ownership && <Ownership of={ownership} />}
          <Hint>{facts.filter(Boolean).join(" · ")}</Hint>
          {included.length < reports.length && (
            <Tag tone="warn">{reports.length - included.length} left waiting</Tag>
          )}
        </Group>
        {isOpen ? (
          <Messages reports={reports} leftOut={leftOut} onLeaveOut={row.onLeaveOut} />
        ) : (
          included.slice(0, PREVIEWED).map(({ id, excerpt }) => (
            <Text key={id} lineClamp={2}>
              “{excerpt}”
            </Text>
          ))
        )}
        <Group gap="md" fz="xs">
          {reports.length > 1 && (
            <Anchor component="button" aria-expanded={isOpen} onClick={row.onOpen}>
              {isOpen ? "Close the list" : `Choose among the ${reports.length} messages`}
            </Anchor>
          )}
          {!skill && <Link to="/new-skill">Write a skill for this</Link>}
        </Group>
        {refusal && <Notice tone="bad">{refusal}</Notice>}
      </Stack>
    </li>
  );
}

function headingOf({ skill, guessed, shouldSelect }: ReportGroup): string {
  if (skill === null) return "Unmet demand";
  if (!shouldSelect) return "Should not select";
  return guessed ? "Probably wants" : "Wants";
}

function Messages({
  reports,
  leftOut,
  onLeaveOut,
}: Pick<ReportGroup, "reports"> & Pick<GroupRowProps, "leftOut" | "onLeaveOut">): ReactNode {
  return (
    <div className="card">
      <VirtualList label="Messages" items={reports} rowHeight={48} maxHeight="20rem">
        {({ id, excerpt, times }) => (
          <>
            <Checkbox
              aria-label={excerpt}
              checked={!leftOut.has(id)}
              onChange={() => onLeaveOut(id)}
            />
            <Text flex={1} lineClamp={2} title={excerpt}>
              {excerpt}
            </Text>
            <Hint>{counted(times, "time")}</Hint>
          </>
        )}
      </VirtualList>
    </div>
  );
}
