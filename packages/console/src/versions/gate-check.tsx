import { TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { useCan, useRead } from "../api/hooks.ts";
import { Impact } from "../scenarios/impact.tsx";
import type { SkillProps } from "../skill/skill.ts";
import { Card } from "../ui/card.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { Notice } from "../ui/notice.tsx";
import { Loaded } from "../ui/states.tsx";
import { Status } from "../ui/tag.tsx";
import { WriteDialog } from "../ui/write.tsx";

/** What a version does to the scenarios, which may be why the release gate holds it. */
export function GateCheck({ skill }: SkillProps): ReactNode {
  const can = useCan();
  const check = useRead(
    "getImpact",
    { ref: skill.ref },
    { poll: ({ status }) => status === "pending" && 1000 },
  );
  return (
    <Card
      title={`Impact check of version ${skill.version.number}`}
      aside={
        <>
          {check.data && <Status of={check.data.status} />}
          {isOverridable(skill) && can("releaseVersion") && (
            <DialogButton dialog={<OverrideDialog skill={skill} />}>Override</DialogButton>
          )}
        </>
      }
    >
      <Loaded query={check}>
        {(impact) => {
          if (impact.check) return <Impact changes={impact} scorer={impact.check.scorer} />;
          if (impact.why) return <Notice tone="warn">{impact.why}</Notice>;
          return "This version has not been checked.";
        }}
      </Loaded>
    </Card>
  );
}

function isOverridable({ version, status }: SkillProps["skill"]): boolean {
  return version.gated && status === "active";
}

function OverrideDialog({ skill: { name, version } }: SkillProps): ReactNode {
  // The page follows new versions. One that came while this was open must not be released unseen.
  const [number] = useState(version.number);
  const [reason, setReason] = useInputState("");
  return (
    <WriteDialog
      title={`Release version ${number} past the gate?`}
      action="Release"
      isDangerous
      operation="releaseVersion"
      input={{ name, version: number, reason }}
    >
      <TextInput
        label="Reason"
        description="Kept in the history."
        required
        data-autofocus
        value={reason}
        onChange={setReason}
      />
    </WriteDialog>
  );
}
