import { List, Stack, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { CURRENT, type PurgeReport as Report, type VersionInfo } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useLocation, useNavigate } from "react-router";
import { Card } from "../ui/card.tsx";
import { counted } from "../ui/format.tsx";
import { Notice } from "../ui/notice.tsx";
import { WriteDialog } from "../ui/write.tsx";

export function PurgeDialog({ name, version }: { name: string; version: VersionInfo }): ReactNode {
  const navigate = useNavigate();
  const [reason, setReason] = useInputState("");
  return (
    <WriteDialog
      title={`Purge version ${version.number} of ${name}?`}
      action="Purge for good"
      isDangerous
      operation="purgeVersion"
      input={{ name, version: version.number, reason }}
      // Kept in the history's state, since the purge may unmount the view that opened this.
      onSuccess={(purged) => navigate(`/skills/${name}/versions`, { state: { purged } })}
    >
      <Text>
        Its files are deleted, and nothing brings them back. To undo a change, roll back instead.
      </Text>
      {version.labels.includes(CURRENT) && (
        <Notice tone="warn">
          It is the current version. The one before takes its place, and with none the skill is no
          longer selected.
        </Notice>
      )}
      <TextInput
        label="Reason"
        description="Kept in the history, so do not quote what must go."
        required
        data-autofocus
        value={reason}
        onChange={setReason}
      />
    </WriteDialog>
  );
}

/** What the purge that led to this page has deleted, and what it could not. */
export function PurgeReport(): ReactNode {
  const report: Report | undefined = useLocation().state?.purged;
  if (!report) return null;
  const { ref, deleted, kept, current, removedLabels, adoptedCopies, unreachable } = report;
  const labels = removedLabels.filter((label) => label !== CURRENT);
  return (
    <Card title={`Purged ${ref}`}>
      <Stack gap="sm">
        <Text role="status">
          Deleted {counted(deleted.length, "file")}.{" "}
          {current ? `The current version is ${current}.` : "No version is current now."}
          {labels.length > 0 && ` Removed the labels: ${labels.join(", ")}.`} If the version held a
          key, revoke the key.
        </Text>
        <Remainder
          heading="Kept, since other versions use them. Purge those too if they hold what must go:"
          items={kept.map(({ path, usedBy }) => `${path}: ${usedBy.join(", ")}`)}
        />
        <Remainder
          heading="A purge cannot reach these:"
          items={
            adoptedCopies > 0
              ? [...unreachable, `${counted(adoptedCopies, "version")} that other tenants adopted.`]
              : unreachable
          }
        />
      </Stack>
    </Card>
  );
}

function Remainder({ heading, items }: { heading: string; items: string[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <div>
      <Text fw={500}>{heading}</Text>
      <List size="sm">
        {items.map((item) => (
          <List.Item key={item}>{item}</List.Item>
        ))}
      </List>
    </div>
  );
}
