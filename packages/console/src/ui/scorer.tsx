import { scorerName } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Hint } from "./hint.tsx";

/** Names the scorer of a result, since results of different scorers cannot be compared. */
export function Scorer({ of }: { of: Parameters<typeof scorerName>[0] }): ReactNode {
  return <Hint>Scored by {scorerName(of)}</Hint>;
}
