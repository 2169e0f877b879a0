import { Box, Button, Group, Skeleton, Stack, Text } from "@mantine/core";
import { isProblem } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Notice } from "./notice.tsx";

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <Stack align="center" gap={4} px="md" py="xl" ta="center">
      <Text fw={600}>{title}</Text>
      {children && (
        <Text c="dimmed" maw="30rem">
          {children}
        </Text>
      )}
    </Stack>
  );
}

export function Failure({
  error,
  retry,
}: {
  error: Error | null | undefined;
  retry?: () => void;
}): ReactNode {
  // The sign-in page reports a refused token, and the view shows again only with a good one.
  if (!error || isProblem(error, "unauthenticated")) return null;
  return (
    <Notice tone="bad">
      <Group justify="space-between">
        {error.message}
        {retry && !(isProblem(error) && error.status < 500) && (
          <Button variant="default" onClick={retry}>
            Try again
          </Button>
        )}
      </Group>
    </Notice>
  );
}

export function Loading(): ReactNode {
  return (
    <Stack p="md" gap="sm" role="status" aria-label="Loading">
      <Skeleton h={12} w="40%" />
      <Skeleton h={12} w="85%" />
      <Skeleton h={12} w="65%" />
    </Stack>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/**
 * A failed refresh keeps what is shown, so that it never takes a form away from its user. Only the
 * text of a purged version must go.
 */
export function dataToShow<Data>({ data, error }: LoadedProps<Data>["query"]): Data | undefined {
  return isProblem(error, "purged") ? undefined : data;
}

export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  const { error, refetch } = query;
  const data = dataToShow(query);
  return (
    <>
      {error && (
        <Box p="sm">
          <Failure error={error} retry={() => refetch()} />
        </Box>
      )}
      {data !== undefined && children(data)}
      {data === undefined && !error && <Loading />}
    </>
  );
}
