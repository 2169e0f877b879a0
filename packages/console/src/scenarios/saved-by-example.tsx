import { type RunCase, savedByExampleMark } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Tag } from "../ui/tag.tsx";

interface SavedByExampleProps {
  of: Pick<RunCase, "scenario" | "savedByExample">;
}

/** Marks a scenario that would fail if its message were not one of the skill's triggers. */
export function SavedByExample({ of: result }: SavedByExampleProps): ReactNode {
  return result.savedByExample && <Tag tone="warn">{savedByExampleMark(result)}</Tag>;
}
