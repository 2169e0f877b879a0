import { Button, Text, Textarea } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { type CalibrationJob, isOutstanding } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useWrite } from "../api/hooks.ts";
import { DialogButton, useDialogWrite } from "../ui/dialog-button.tsx";
import { FormDialog } from "../ui/form.tsx";

export function JobActions({ job }: { job: CalibrationJob }): ReactNode {
  const { id, status, result } = job;
  const apply = useWrite("applyJob");
  const cancel = useWrite("cancelJob");
  const reject = useWrite("reviewJob");

  if (isOutstanding({ status })) {
    return (
      <Button variant="default" loading={cancel.isPending} onClick={() => cancel.mutate({ id })}>
        Cancel job
      </Button>
    );
  }
  if (status !== "proposed") return null;
  return (
    <>
      <Button
        variant="default"
        loading={reject.isPending}
        onClick={() => reject.mutate({ id, decision: "reject" })}
      >
        Reject
      </Button>
      <DialogButton dialog={<ChangesDialog id={id} />}>Ask for changes</DialogButton>
      {result?.reports ? (
        <DialogButton variant="filled" disabled={result.erased} dialog={<ApplyDialog job={job} />}>
          Apply
        </DialogButton>
      ) : (
        <Button loading={apply.isPending} onClick={() => apply.mutate({ id })}>
          Apply
        </Button>
      )}
    </>
  );
}

function ApplyDialog({ job }: { job: CalibrationJob }): ReactNode {
  const write = useDialogWrite("applyJob");
  return (
    <FormDialog
      title="Keep reported words for good?"
      action="Apply for good"
      write={write}
      onSubmit={() => write.mutate({ id: job.id })}
    >
      {job.warnings.map((warning) => (
        <Text key={warning}>{warning}</Text>
      ))}
    </FormDialog>
  );
}

function ChangesDialog({ id }: { id: string }): ReactNode {
  const [notes, setNotes] = useInputState("");
  const write = useDialogWrite("reviewJob");
  return (
    <FormDialog
      title="Ask for changes"
      action="Run again"
      write={write}
      onSubmit={() => write.mutate({ id, decision: "request_changes", notes })}
    >
      <Textarea
        label="Notes"
        description="The job runs again, on the scenarios as they are now."
        required
        autosize
        minRows={3}
        data-autofocus
        value={notes}
        onChange={setNotes}
      />
    </FormDialog>
  );
}
