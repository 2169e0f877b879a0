import "./form.css";
import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";

/** Stays in sight at the foot of a long form. */
export function SaveBar({ status, children }: { status: string; children: ReactNode }): ReactNode {
  return (
    <div className="card save-bar">
      <Text c="dimmed" role="status">
        {status}
      </Text>
      <Group gap="xs" wrap="nowrap" flex="none">
        {children}
      </Group>
    </div>
  );
}
