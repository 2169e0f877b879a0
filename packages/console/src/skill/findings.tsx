import { Group, Text } from "@mantine/core";
import type { Finding } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Status } from "../ui/tag.tsx";

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  return findings.map(({ rule, severity, message, file, line }) => (
    <Group key={`${rule} ${file} ${line} ${message}`} gap="xs" wrap="nowrap" align="baseline">
      <Status of={severity} />
      <div>
        <Text>{message}</Text>
        <Text size="xs" c="dimmed">
          {file}
          {line && `:${line}`} · {rule}
        </Text>
      </div>
    </Group>
  ));
}
