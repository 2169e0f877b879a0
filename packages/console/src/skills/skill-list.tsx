import { Box, Group, Text } from "@mantine/core";
import type { SkillHead, SkillLifecycle } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Pages } from "../api/hooks.ts";
import { Loading } from "../ui/states.tsx";
import { Status, Tag } from "../ui/tag.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { Ownership } from "./ownership.tsx";

interface SkillListProps {
  skills: SkillHead[];
  pages: Pages<unknown>;
  /** Whether a later page may hold a skill to show. */
  hasMore: boolean;
  lifecycleOf: Map<string, SkillLifecycle>;
}

export function SkillList({ skills, pages, hasMore, lifecycleOf }: SkillListProps): ReactNode {
  const canFetch = hasMore && !pages.isFetching && !pages.isError;
  return (
    <>
      <VirtualList
        label="Skills"
        items={skills}
        rowHeight={56}
        maxHeight="max(20rem, 100dvh - 12.25rem)"
        onNearEnd={canFetch ? pages.fetchNextPage : undefined}
      >
        {({ name, summary, category, tags, status, version, team, source }) => (
          <>
            <Box flex={1} miw={0}>
              <Group gap="xs" wrap="nowrap">
                <Text component="div" truncate flex="0 0 auto" maw="100%">
                  <Link className="row-link" to={`/skills/${name}`}>
                    {name}
                  </Link>
                </Text>
                <Ownership of={{ name, team, source }} />
              </Group>
              <Text c="dimmed" truncate>
                {summary}
              </Text>
            </Box>
            <Group gap={4} wrap="nowrap" className="wide-only">
              {category && <Tag tone="accent">{category}</Tag>}
              {tags.slice(0, 2).map((tag) => (
                <Tag key={tag}>{tag}</Tag>
              ))}
            </Group>
            <Text c="dimmed" w="4.5rem" ta="right" truncate className="wide-only">
              {version.semver}
            </Text>
            <Group justify="end" gap={4} miw="min(6.25rem, 10vw)">
              {status === "archived" && <Status of={status} />}
              {version.gated && status === "active" && <Status of="gated" />}
              {lifecycleOf.has(name) && <Status of={lifecycleOf.get(name) as string} />}
            </Group>
          </>
        )}
      </VirtualList>
      {hasMore && skills.length === 0 && <Loading />}
    </>
  );
}
