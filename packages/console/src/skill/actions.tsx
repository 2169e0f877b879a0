import { Text } from "@mantine/core";
import { includesScope } from "@skillplane/contracts";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useCan, useRead } from "../api/hooks.ts";
import { CalibrateButton } from "../calibration/calibrate-button.tsx";
import { ImportButton } from "../importing/import-button.tsx";
import { useSignedIn } from "../sign-in/signed-in.ts";
import { DialogButton } from "../ui/dialog-button.tsx";
import { Facts } from "../ui/facts.tsx";
import { downloadZip } from "../ui/files.ts";
import { Loaded } from "../ui/states.tsx";
import { WriteButton, WriteDialog } from "../ui/write.tsx";
import type { SkillProps } from "./skill.ts";

export function SkillActions({ skill: { name, ref, status } }: SkillProps): ReactNode {
  const can = useCan();
  const mayMerge = includesScope(useSignedIn().grant.scope, "admin");

  return (
    <>
      <WriteButton
        variant="default"
        leftSection={<Download />}
        operation="exportArchive"
        input={{ ref }}
        onSuccess={downloadZip}
      >
        Download
      </WriteButton>
      {status === "archived" && can("restoreSkill") && (
        <WriteButton operation="restoreSkill" input={{ name }} done={() => `Restored ${name}.`}>
          Restore
        </WriteButton>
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

export function ArchiveDialog({ name }: { name: string }): ReactNode {
  const uses = useRead("getSkillUses", { name });
  return (
    <WriteDialog
      title={`Archive ${name}?`}
      action="Archive"
      isDangerous
      operation="archiveSkill"
      input={{ name }}
      done={() => `Archived ${name}.`}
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
    </WriteDialog>
  );
}
