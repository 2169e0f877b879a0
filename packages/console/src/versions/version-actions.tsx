import { Group, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { CURRENT, LATEST, type VersionInfo } from "@skillplane/contracts";
import { type ReactNode, use, useState } from "react";
import { useCan, useRead } from "../api/hooks.ts";
import type { SkillProps } from "../skill/skill.ts";
import { CloseDialog, DialogButton } from "../ui/dialog-button.tsx";
import { WriteButton, WriteDialog } from "../ui/write.tsx";
import { PurgeDialog } from "./purge.tsx";

interface VersionProps extends SkillProps {
  version: VersionInfo;
}

/** The labels' etag, read with the page, so that it matches the labels that the user sees. */
function useLabelsEtag(name: string): string | undefined {
  return useRead("listLabels", { name }).data?.etag;
}

export function VersionActions(props: VersionProps): ReactNode {
  const { skill, version } = props;
  const can = useCan();
  const etag = useLabelsEtag(skill.name);
  const mayChange = can("setLabel") && skill.status === "active";
  return (
    <Group gap={0} justify="end" wrap="nowrap">
      {mayChange && version.number !== skill.latest && (
        <DialogButton variant="subtle" dialog={<RollbackDialog {...props} />}>
          Roll back
        </DialogButton>
      )}
      {mayChange && (
        <DialogButton variant="subtle" dialog={<LabelDialog {...props} etag={etag} />}>
          Label
        </DialogButton>
      )}
      {can("purgeVersion") && (
        <DialogButton
          variant="subtle"
          c="var(--bad)"
          dialog={<PurgeDialog name={skill.name} version={version} />}
        >
          Purge
        </DialogButton>
      )}
    </Group>
  );
}

export function HoldButton({ skill: { name, held } }: SkillProps): ReactNode {
  const etag = useLabelsEtag(name);
  return (
    <WriteButton
      variant="default"
      operation={held ? "releaseCurrent" : "holdCurrent"}
      input={{ name, etag }}
      done={({ held }) =>
        held ? "current now stays where it is." : "current follows new versions again."
      }
    >
      {held ? "Release current" : "Hold current"}
    </WriteButton>
  );
}

function RollbackDialog({ skill: { name, latest }, version: { number } }: VersionProps): ReactNode {
  // The page follows new versions. One that came while this was open must not be undone unseen.
  const [baseVersion] = useState(latest);
  return (
    <WriteDialog
      title={`Roll back to version ${number}?`}
      action="Roll back"
      operation="rollbackSkill"
      input={{ name, to: number, baseVersion }}
      done={({ outcome, ref }) =>
        outcome === "versioned" ? `Rolled back, as ${ref}.` : `${ref} already has those files.`
      }
    >
      <Text>Its files come back as a new version. No version is lost.</Text>
    </WriteDialog>
  );
}

function LabelDialog({
  skill: { name },
  version,
  etag,
}: VersionProps & { etag: string | undefined }): ReactNode {
  const [label, setLabel] = useInputState("");
  const close = use(CloseDialog);
  const removable = version.labels.filter((each) => each !== CURRENT && each !== LATEST);

  return (
    <WriteDialog
      title={`Label version ${version.number}`}
      action="Set label"
      operation="setLabel"
      input={{ name, label, version: version.number, etag }}
    >
      <TextInput
        label="Label"
        description="Such as production, or current. A label that is in use moves here."
        required
        data-autofocus
        value={label}
        onChange={setLabel}
      />
      <Group gap="xs">
        {removable.map((each) => (
          <WriteButton
            key={each}
            variant="default"
            operation="removeLabel"
            input={{ name, label: each, etag }}
            onSuccess={close}
          >
            Remove {each}
          </WriteButton>
        ))}
      </Group>
    </WriteDialog>
  );
}
