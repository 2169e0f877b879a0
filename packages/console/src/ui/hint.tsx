import { Text, type TextProps } from "@mantine/core";
import type { ReactNode } from "react";

/** Small, dimmed text that explains what stands beside it. */
export function Hint(props: TextProps & { title?: string; children: ReactNode }): ReactNode {
  return <Text size="xs" c="dimmed" {...props} />;
}
