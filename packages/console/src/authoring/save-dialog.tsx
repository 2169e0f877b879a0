import { Button } from "@mantine/core";
import { LATEST, type SkillWithContent } from "@skillplane/contracts";
import { type ReactNode, use } from "react";
import { useNavigate } from "react-router";
import { useRead } from "../api/hooks.ts";
import { Conflicts } from "../merging/conflicts.tsx";
import { useMergedWrite } from "../merging/use-merged-write.ts";
import { Card } from "../ui/card.tsx";
import { CloseDialog } from "../ui/dialog-button.tsx";
import { FormDialog } from "../ui/form.tsx";
import { SAVED } from "../ui/leave-guard.tsx";
import { Notice } from "../ui/notice.tsx";
import { Empty } from "../ui/states.tsx";
import { changesOf, type Draft, draftOf, isChanged } from "./draft.ts";
import { DraftDiff } from "./draft-diff.tsx";
import { DraftImpact } from "./draft-impact.tsx";
import { mergeDrafts } from "./merge-drafts.ts";

/** Changes, and the version that they were made to. */
export interface Edit {
  base: SkillWithContent;
  draft: Draft;
}

interface SaveDialogProps extends Edit {
  onEdit: (edit: Edit | undefined) => void;
}

export function describeOtherEdit(base: SkillWithContent, { version }: SkillWithContent): string {
  return version.number === base.version.number
    ? "Someone changed this skill's details while you were editing."
    : `${version.author} saved version ${version.number} while you were editing.`;
}

/** Shows what saving would change in the newest version, with which the draft is merged. */
export function SaveDialog({ base, draft, onEdit }: SaveDialogProps): ReactNode {
  const navigate = useNavigate();
  const close = use(CloseDialog);
  const { name } = base;
  const { data = base, isFetching, refetch } = useRead("getSkill", { ref: `${name}@${LATEST}` });
  const write = useMergedWrite("reviseSkill", {
    newest: { data, isFetching, refetch },
    combine: (merge, saved) =>
      mergeDrafts(merge, { base: draftOf(base), mine: draft, theirs: draftOf(saved) }),
    inputOf: (merged, saved) => ({ name, ...changesOf(saved, merged) }),
    done: ({ ref }) => `Saved ${ref}.`,
    onSuccess: () => {
      close();
      onEdit(undefined);
      void navigate(`/skills/${name}/versions`, { state: SAVED });
    },
  });
  const { saved, merged, merge } = write;
  const isMerged = saved.etag !== base.etag;

  function editResult(): void {
    onEdit({ base: saved, draft: merged });
    close();
  }

  return (
    <FormDialog
      title="Review your changes"
      action="Save"
      isWide
      isReady={merge.isResolved && isChanged(saved, merged)}
      write={write}
      onSubmit={write.save}
      otherAction={
        isMerged && (
          <Button variant="default" disabled={!merge.isResolved} onClick={editResult}>
            Edit the result
          </Button>
        )
      }
    >
      {isMerged && (
        <>
          <Notice tone="accent">
            {describeOtherEdit(base, saved)} Your changes are merged with theirs.
          </Notice>
          <details className="card diff">
            <summary>What they changed</summary>
            <DraftDiff from={draftOf(base)} to={draftOf(saved)} />
          </details>
        </>
      )}
      <Conflicts merge={merge} choose={write.choose} />
      {merge.isResolved && <Changes base={saved} draft={merged} />}
    </FormDialog>
  );
}

function Changes({ base, draft }: Edit): ReactNode {
  if (!isChanged(base, draft)) return <Empty title="There is nothing to save" />;
  return (
    <>
      <Card title="What you change" flush>
        <DraftDiff from={draftOf(base)} to={draft} />
      </Card>
      <DraftImpact base={base} draft={draft} />
    </>
  );
}
