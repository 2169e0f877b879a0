import { Button, Group, Kbd, Text } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import type { ReportGroup } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { type InputOf, type Pages, useRead } from "../api/hooks.ts";
import { counted } from "../ui/format.tsx";
import { useListKeys } from "./use-list-keys.ts";

const POLL_MS = 3000;

interface ArrivalsProps {
  request: InputOf<"listReports">;
  pages: Pages<{ groups: ReportGroup[] }>;
}

/**
 * Says how many reports have come since the groups were listed, and lists them again when asked.
 * Its height never changes, so that no row moves under a person who is deciding.
 */
export function Arrivals({ request, pages }: ArrivalsProps): ReactNode {
  const { count, hasMore } = useArrivals({ request, pages });
  const refresh = (): void => void pages.refetch({ cancelRefetch: false });
  useListKeys(true, [["n", refresh]]);

  return (
    <Group gap="xs" justify="end" wrap="nowrap" my={-8}>
      <Text role="status" truncate c={count > 0 ? undefined : "dimmed"} fw={count > 0 ? 600 : 400}>
        {count > 0
          ? `${hasMore ? "At least " : ""}${counted(count, "new report")}`
          : "No new reports"}
      </Text>
      <Button
        variant={count > 0 ? "filled" : "default"}
        aria-keyshortcuts="n"
        rightSection={
          <Kbd size="xs" aria-hidden>
            n
          </Kbd>
        }
        onClick={refresh}
      >
        Refresh
      </Button>
    </Group>
  );
}

/** Grouping is costly, so this watches the plain list of the newest reports. */
function useArrivals({ request, pages }: ArrivalsProps): { count: number; hasMore: boolean } {
  const { data } = useRead("listReports", request, { poll: () => POLL_MS });
  const reports = data?.reports ?? [];
  const newest = Math.max(0, ...reports.map(({ reportedAt }) => Date.parse(reportedAt)));

  // An older report that is not listed is on a later page, or has just been decided.
  const [listedUpTo, setListedUpTo] = useState<number>();
  if (data && listedUpTo === undefined) setListedUpTo(newest);
  useDidUpdate(() => {
    if (data && pages.isRefetching) setListedUpTo(newest);
  }, [pages.isRefetching]);
  if (!pages.data || pages.isRefetching) return { count: 0, hasMore: false };

  const groups = pages.data.flatMap((page) => page.groups);
  const listed = new Set(groups.flatMap((group) => group.reports.map(({ id }) => id)));
  const count = reports.filter(
    ({ id, reportedAt }) => Date.parse(reportedAt) > (listedUpTo ?? newest) && !listed.has(id),
  ).length;
  return { count, hasMore: count === reports.length && data?.nextCursor !== undefined };
}
