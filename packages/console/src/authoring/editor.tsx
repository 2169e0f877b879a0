import { Stack } from "@mantine/core";
import { useIsMutating } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { isSame } from "../merging/merge.ts";
import type { ViewProps } from "../skill/skill.ts";
import { Card } from "../ui/card.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { LeaveGuard } from "../ui/leave-guard.tsx";
import { SaveBar } from "../ui/save-bar.tsx";
import { Empty } from "../ui/states.tsx";
import { type Draft, draftOf, isChanged } from "./draft.ts";
import { DraftPreview } from "./draft-preview.tsx";
import { ContentFields, IdentityFields, ToolFields, TriggerFields } from "./fields.tsx";
import { describeOtherEdit, type Edit, SaveDialog } from "./save-dialog.tsx";

export function Editor({ skill, isPurged }: ViewProps): ReactNode {
  // While there is no edit, the form follows the newest version.
  const [edit, setEdit] = useState<Edit>();
  const { base, draft } = edit ?? { base: skill, draft: draftOf(skill) };
  const hasChanges = isChanged(base, draft);
  const isSaving = useIsMutating({ mutationKey: ["reviseSkill"] }) > 0;
  const onChange = (draft: Draft): void =>
    setEdit(isSame(draft, draftOf(base)) ? undefined : { base, draft });
  const fields = { base, draft, onChange };

  function status(): string {
    if (isPurged) return "This version was purged. Copy what you want to keep of your changes.";
    if (base.etag !== skill.etag && !isSaving) return describeOtherEdit(base, skill);
    return `${hasChanges ? "Unsaved changes to" : "Editing"} version ${base.version.number}`;
  }

  if (!edit && isPurged) return null;
  if (!edit && skill.status === "archived") {
    return <Empty title="Restore this skill to edit it" />;
  }
  return (
    <div className="columns with-aside">
      {hasChanges && <LeaveGuard />}
      <Stack>
        <Card title="Identity">
          <IdentityFields {...fields} />
        </Card>
        <Card title="Content">
          <ContentFields {...fields} />
        </Card>
        <Card title="Triggers">
          <TriggerFields {...fields} />
        </Card>
        <Card title="Tools and dependencies">
          <ToolFields {...fields} />
        </Card>
        <SaveBar status={status()}>
          <DialogButton
            variant="filled"
            disabled={isPurged}
            dialog={<SaveDialog base={base} draft={draft} onEdit={setEdit} />}
          >
            Review and save
          </DialogButton>
        </SaveBar>
      </Stack>
      {!isPurged && <DraftPreview base={base} draft={draft} />}
    </div>
  );
}
