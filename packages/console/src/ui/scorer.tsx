import { Text } from "@mantine/core";
import { scorerName } from "@skillplane/contracts";
import type { ReactNode } from "react";

/** Names the scorer of a result, since results of different scorers cannot be compared. */
export function Scorer({ of }: { of: Parameters<typeof scorerName>[0] }): ReactNode {
  return (
    <Text size="xs" c="dimmed">
      Scored by {scorerName(of)}
    </Text>
  );
}
