import { Group, Text } from "@mantine/core";
import type { Finding } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Hint } from "../ui/hint.tsx";
import { Status } from "../ui/tag.tsx";

/** A finding that recurs is one row, with all of its places. */
export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  const rows = new Map<string, Finding & { places: string[] }>();
  for (const finding of findings) {
    const { rule, severity, message, file, line } = finding;
    const key = `${rule} ${severity} ${message}`;
    const row = rows.get(key) ?? { ...finding, places: [] };
    row.places.push(line ? `${file}:${line}` : file);
    rows.set(key, row);
  }
  return [...rows].map(([key, { rule, severity, message, places }]) => (
    <Group key={key} gap="xs" wrap="nowrap" align="baseline">
      <Status of={severity} />
      <div>
        <Text>{message}</Text>
        <Hint>
          {places.join(", ")} · {rule}
        </Hint>
      </div>
    </Group>
  ));
}
