import type { RecordedSkill } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Tag } from "../ui/tag.tsx";

/** A stored reason has matched words only if the tenant keeps messages. A match by meaning has none. */
export function Reasons({ reasons }: Pick<RecordedSkill, "reasons">): ReactNode {
  return reasons.map(({ matched, field, score }, index) => (
    <Tag key={index} tone={score > 0 ? "accent" : "bad"}>
      {matched && (
        <>
          <b>{matched}</b> in{" "}
        </>
      )}
      {field} {score > 0 ? "+" : "−"}
      {Math.abs(score).toFixed(2)}
    </Tag>
  ));
}
