import type { WaitingVersion } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { SkillRow } from "../skills/skill-row.tsx";
import { counted, Time } from "../ui/format.tsx";
import { Tag } from "../ui/tag.tsx";
import { reviewPath } from "./path.ts";

const CHECK_TONES = { pending: "plain", passed: "good", failed: "bad" } as const;

export function WaitingRow({ waiting }: { waiting: WaitingVersion }): ReactNode {
  const { name, ref, version, approvalsMissing, check } = waiting;
  return (
    <SkillRow
      skill={waiting}
      label={ref}
      to={reviewPath(name, version.number)}
      aside={<Tag tone={CHECK_TONES[check]}>check {check}</Tag>}
    >
      By {version.author} on <Time at={version.createdAt} />
      {approvalsMissing > 0 && ` · needs ${counted(approvalsMissing, "approval")}`}
    </SkillRow>
  );
}
