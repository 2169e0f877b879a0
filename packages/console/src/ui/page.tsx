import { Box, Group, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface PageProps {
  title: string;
  tags?: ReactNode;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, tags, about, actions, children }: PageProps): ReactNode {
  return (
    <Stack>
      <title>{`${title} · Skillplane`}</title>
      <Group align="start">
        <Box flex="1 1 20rem" miw={0}>
          <Group gap="xs">
            <Title order={1} fz="1.25rem" fw={650} style={{ overflowWrap: "anywhere" }}>
              {title}
            </Title>
            {tags}
          </Group>
          {about && (
            <Text c="dimmed" mt={2} lineClamp={2}>
              {about}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
