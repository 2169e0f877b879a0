import { Group, Text } from "@mantine/core";
import type { Finding } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Hint } from "../ui/hint.tsx";
import { Status } from "../ui/tag.tsx";

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  return findings.map(({ rule, severity, message, file, line }) => (
    <Group key={`${rule} ${file} ${line} ${message}`} gap="xs" wrap="nowrap" align="baseline">
      <Status of={severity} />
      <div>
        <Text>{message}</Text>
        <Hint>
          {file}
          {line && `:${line}`} · {rule}
        </Hint>
      </div>
    </Group>
  ));
}
