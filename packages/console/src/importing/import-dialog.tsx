import { Checkbox, Radio, Stack, Text } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { type ImportedSkill, type ImportOptions, includesScope } from "@skillplane/contracts";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { useWrite } from "../api/hooks.ts";
import { useSignedIn } from "../sign-in/signed-in.ts";
import { FormDialog } from "../ui/form.tsx";
import { counted } from "../ui/format.tsx";
import { Loaded } from "../ui/states.tsx";
import type { Upload } from "./archive.ts";
import { ImportReport, isConflict } from "./import-report.tsx";

type Strategy = ImportOptions["onConflict"];

interface ImportDialogProps {
  upload: Upload;
  into: string | undefined;
  onClose: () => void;
}

/** Shows a dry run of exactly the import that the button would make. */
export function ImportDialog({
  upload: { name, archive },
  into,
  onClose,
}: ImportDialogProps): ReactNode {
  const { client, grant } = useSignedIn();
  const isAdmin = includesScope(grant.scope, "admin");
  const [strategy, setStrategy] = useState<Strategy>();
  const [allowReserved, setAllowReserved] = useInputState(false);
  const [allowSecrets, setAllowSecrets] = useInputState(false);
  const options = {
    allowSecrets,
    allowReserved,
    renameTo: into,
    onConflict: into ? "merge" : (strategy ?? "reject"),
  } as const;

  // Not useRead, whose key would hold the whole archive.
  const dryRun = useQuery({
    queryKey: ["dry run", useId(), options],
    queryFn: () => client.importArchive({ archive, ...options, dryRun: true }),
    staleTime: "static",
    gcTime: 0,
  });
  const write = useWrite("importArchive", {
    inline: true,
    done: ({ skills }) => describeImport(skills.filter(isWritten)),
    // The catalogue may have changed since the dry run, and another name or refusal must be seen.
    onSuccess: ({ skills }) => namesWritten(skills) === previewedNames && onClose(),
  });

  const skills = (write.data ?? dryRun.data)?.skills ?? [];
  const count: number = dryRun.data?.skills.filter(isWritten).length ?? 0;
  const previewedNames: string = namesWritten(dryRun.data?.skills ?? []);
  const mustChoose = !into && strategy === undefined && skills.some(isConflict);

  return (
    <FormDialog
      title={into ? `Upload ${name} as a new version of ${into}` : `Import ${name}`}
      action={`Import ${counted(count, "skill")}`}
      isReady={count > 0 && !mustChoose && !write.data}
      write={write}
      onSubmit={() => write.mutate({ archive, ...options })}
      onClose={onClose}
    >
      <Text c="dimmed">
        {write.data
          ? "The catalogue changed after the preview. This is what the import did."
          : "Nothing has been written yet. This is what the import would do."}
      </Text>
      <Loaded query={dryRun}>
        {({ warnings }) => <ImportReport skills={skills} warnings={warnings} />}
      </Loaded>
      {(mustChoose || strategy) && (
        <Radio.Group
          label="Where a name already holds other content"
          value={strategy ?? null}
          onChange={(value) => setStrategy(value as Strategy)}
        >
          <Stack gap="xs" mt="xs">
            <Radio
              value="reject"
              label="Reject"
              description="Keep the existing skill, and leave this one out."
            />
            <Radio
              value="rename"
              label="Rename"
              description="Import it under the next free name, such as name-2."
            />
            {isAdmin && (
              <Radio
                value="merge"
                label="Merge"
                description="Make it the existing skill's next version."
              />
            )}
          </Stack>
        </Radio.Group>
      )}
      {isAdmin && (allowReserved || skills.some(({ code }) => code === "reserved_name")) && (
        <Checkbox
          label="Allow reserved names"
          checked={allowReserved}
          onChange={setAllowReserved}
        />
      )}
      {isAdmin && (allowSecrets || skills.some(({ code }) => code === "secret_found")) && (
        <Checkbox
          label="These are not secrets: store them"
          checked={allowSecrets}
          onChange={setAllowSecrets}
        />
      )}
    </FormDialog>
  );
}

function isWritten({ status }: ImportedSkill): boolean {
  return status === "created" || status === "versioned";
}

function namesWritten(skills: ImportedSkill[]): string {
  return skills
    .filter(isWritten)
    .map(({ name }) => name)
    .join();
}

function describeImport(written: ImportedSkill[]): string {
  const gated = written.filter(({ whyGated }) => whyGated).length;
  const imported = `Imported ${counted(written.length, "skill")}.`;
  return gated > 0 ? `${imported} The release gate holds ${counted(gated, "version")}.` : imported;
}
