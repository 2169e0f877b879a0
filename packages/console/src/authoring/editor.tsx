import { Button, Group, Stack, Text } from "@mantine/core";
import { isProblem, type SkillWithContent } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { useRead, useWrite } from "../api/hooks.ts";
import type { SkillProps } from "../skill/skill.ts";
import { Card } from "../ui/card.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { FormDialog } from "../ui/form.tsx";
import { Notice } from "../ui/notice.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { VersionChanges } from "../versions/version-changes.tsx";
import { changesOf, type Draft, draftOf, rebase } from "./draft.ts";
import { DraftImpact } from "./draft-impact.tsx";
import { DraftPreview } from "./draft-preview.tsx";
import { ContentFields, IdentityFields, ToolFields, TriggerFields } from "./fields.tsx";
import { LeaveGuard, SAVED } from "./leave-guard.tsx";

/** Changes, and the version that they were made to. */
interface Edit {
  base: SkillWithContent;
  draft: Draft;
}

export function Editor({ skill }: SkillProps): ReactNode {
  const [edit, setEdit] = useState<Edit>();
  const { base, draft } = edit ?? { base: skill, draft: draftOf(skill) };
  const isChanged = Object.keys(changesOf(draftOf(base), draft)).length > 0;
  const isStale = base.etag !== skill.etag;
  const fields = { draft, onChange: (draft: Draft) => setEdit({ base, draft }) };

  if (!edit && skill.status === "archived") {
    return <Empty title="Restore this skill to edit it" />;
  }
  return (
    <>
      {isChanged && <LeaveGuard />}
      {isStale && (
        <OtherEdit
          base={base}
          newest={skill}
          onKeep={() =>
            setEdit({ base: skill, draft: rebase(draft, draftOf(base), draftOf(skill)) })
          }
          onDiscard={() => setEdit(undefined)}
        />
      )}
      <div className="columns with-aside">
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
          <Group
            className="card"
            pos="sticky"
            bottom="0.5rem"
            p="xs"
            pl="md"
            justify="space-between"
            style={{ zIndex: 2 }}
          >
            <Text c="dimmed">
              {isChanged ? "Unsaved changes to" : "Editing"} version {base.version.number}
            </Text>
            {isStale ? (
              <Button variant="default" onClick={() => scrollTo(0, 0)}>
                See the other edit
              </Button>
            ) : (
              <DialogButton
                variant="filled"
                disabled={!isChanged}
                dialog={<SaveDialog base={base} draft={draft} />}
              >
                Review and save
              </DialogButton>
            )}
          </Group>
        </Stack>
        <DraftPreview base={draftOf(base)} draft={draft} />
      </div>
    </>
  );
}

function SaveDialog({ base, draft }: Edit): ReactNode {
  const navigate = useNavigate();
  const write = useWrite("reviseSkill", {
    inline: true,
    done: ({ ref }) => `Saved ${ref}.`,
    onSuccess: ({ name }) => navigate(`/skills/${name}/versions`, { state: SAVED }),
  });

  function save(): void {
    const changes = changesOf(draftOf(base), draft);
    write.mutate(
      { name: base.name, etag: base.etag, ...changes },
      // The other edit is about to be shown at the top of the page.
      { onError: (error) => isProblem(error, "stale") && scrollTo(0, 0) },
    );
  }

  return (
    <FormDialog title="Impact of your changes" action="Save" write={write} onSubmit={save}>
      <DraftImpact base={draftOf(base)} draft={draft} />
    </FormDialog>
  );
}

const DETAILS = ["description", "category", "owner", "tags", "status"] as const;

interface OtherEditProps {
  base: SkillWithContent;
  newest: SkillWithContent;
  onKeep: () => void;
  onDiscard: () => void;
}

function OtherEdit({ base, newest, onKeep, onDiscard }: OtherEditProps): ReactNode {
  const { name, version } = newest;
  const diff = useRead("diffVersions", { name, from: base.version.number, to: version.number });
  const isNewVersion = version.number !== base.version.number;
  return (
    <>
      <Notice tone="warn">
        {isNewVersion
          ? `${version.author} saved version ${version.number}`
          : "Someone changed this skill's details"}{" "}
        while you were editing. Your text is still below. If you keep it, each field that you
        changed replaces theirs.
      </Notice>
      <Card
        title="The other edit"
        flush
        aside={
          <>
            <Button variant="default" onClick={onDiscard}>
              Discard mine
            </Button>
            <Button onClick={onKeep}>Keep mine</Button>
          </>
        }
      >
        {DETAILS.filter((field) => `${base[field]}` !== `${newest[field]}`).map((field) => (
          <Text key={field} px="md" py="xs">
            New {field}: {[newest[field]].flat().join(", ") || "none"}
          </Text>
        ))}
        {isNewVersion && <Loaded query={diff}>{(diff) => <VersionChanges diff={diff} />}</Loaded>}
      </Card>
    </>
  );
}
