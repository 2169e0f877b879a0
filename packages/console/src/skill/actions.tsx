import { Button, Text } from "@mantine/core";
import { includesScope } from "@skillplane/contracts";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useCan, useRead, useWrite } from "../api/hooks.ts";
import { CalibrateButton } from "../calibration/calibrate-button.tsx";
import { ImportButton } from "../importing/import-button.tsx";
import { useSignedIn } from "../sign-in/signed-in.ts";
import { DialogButton, useDialogWrite } from "../ui/dialog-button.tsx";
import { Facts } from "../ui/facts.tsx";
import { downloadZip } from "../ui/files.ts";
import { FormDialog } from "../ui/form.tsx";
import { Loaded } from "../ui/states.tsx";
import type { SkillProps } from "./skill.ts";

export function SkillActions({ skill: { name, ref, status } }: SkillProps): ReactNode {
  const can = useCan();
  const mayMerge = includesScope(useSignedIn().grant.scope, "admin");
  const download = useWrite("exportArchive", { onSuccess: downloadZip });
  const restore = useWrite("restoreSkill", { done: () => `Restored ${name}.` });

  return (
    <>
      <Button
        variant="default"
        leftSection={<Download />}
        loading={download.isPending}
        onClick={() => download.mutate({ ref })}
      >
        Download
      </Button>
      {status === "archived" && can("restoreSkill") && (
        <Button loading={restore.isPending} onClick={() => restore.mutate({ name })}>
          Restore
        </Button>
      )}
      {status === "active" && can("archiveSkill") && (
        <>
          {mayMerge && <ImportButton into={name} />}
          <DialogButton dialog={<ArchiveDialog name={name} />}>Archive</DialogButton>
          <CalibrateButton name={name} />
        </>
      )}
    </>
  );
}

function ArchiveDialog({ name }: { name: string }): ReactNode {
  const uses = useRead("getSkillUses", { name });
  const write = useDialogWrite("archiveSkill", { done: () => `Archived ${name}.` });
  return (
    <FormDialog
      title={`Archive ${name}?`}
      action="Archive"
      isDangerous
      write={write}
      onSubmit={() => write.mutate({ name })}
    >
      <Text>It is no longer selected. It keeps its history, and can be restored.</Text>
      <Loaded query={uses}>
        {({ agents, workflowNodes, dependents }) => (
          <Facts
            of={{
              "Agents that lose it": agents.map(({ agent }) => agent).join(", "),
              "Workflow nodes": workflowNodes
                .map(({ workflow, node }) => `${workflow} / ${node}`)
                .join(", "),
              "Skills that need it": dependents.join(", "),
            }}
          />
        )}
      </Loaded>
    </FormDialog>
  );
}
