import { Group, Stack } from "@mantine/core";
import type { RecordedSkill } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Hint } from "../ui/hint.tsx";
import { Tag } from "../ui/tag.tsx";
import { describeReasons } from "./describe-reasons.ts";

/** A stored reason has matched words only if the tenant keeps messages. A match by meaning has none. */
export function Reasons({ reasons }: Pick<RecordedSkill, "reasons">): ReactNode {
  if (reasons.length === 0) return null;
  const withWords = reasons.filter(({ matched }) => matched);
  return (
    <Stack gap={4}>
      <Hint>{describeReasons(reasons)}</Hint>
      {withWords.length > 0 && (
        <Group gap={4}>
          {withWords.map(({ matched, field, score }, index) => (
            <Tag key={index} tone={score > 0 ? "accent" : "bad"}>
              <b>{matched}</b> in {field} {score > 0 ? "+" : "−"}
              {Math.abs(score).toFixed(2)}
            </Tag>
          ))}
        </Group>
      )}
    </Stack>
  );
}
