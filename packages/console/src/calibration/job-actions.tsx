import { Button, Text, Textarea } from "@mantine/core";
import { type CalibrationJob, isOutstanding } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { useWrite } from "../api/hooks.ts";
import { DialogButton } from "../ui/dialog-button.tsx";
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
      <DialogButton dialog={(close) => <ChangesDialog id={id} onClose={close} />}>
        Ask for changes
      </DialogButton>
      {result?.reports ? (
        <DialogButton
          variant="filled"
          disabled={result.erased}
          dialog={(close) => <ApplyDialog job={job} onClose={close} />}
        >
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

function ApplyDialog({ job, onClose }: { job: CalibrationJob; onClose: () => void }): ReactNode {
  const write = useWrite("applyJob", { inline: true, onSuccess: onClose });
  return (
    <FormDialog
      title="Keep reported words for good?"
      action="Apply for good"
      write={write}
      onSubmit={() => write.mutate({ id: job.id })}
      onClose={onClose}
    >
      {job.warnings.map((warning) => (
        <Text key={warning}>{warning}</Text>
      ))}
    </FormDialog>
  );
}

function ChangesDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const [notes, setNotes] = useState("");
  const write = useWrite("reviewJob", { inline: true, onSuccess: onClose });
  return (
    <FormDialog
      title="Ask for changes"
      action="Run again"
      write={write}
      onSubmit={() => write.mutate({ id, decision: "request_changes", notes })}
      onClose={onClose}
    >
      <Textarea
        label="Notes"
        description="The job runs again, on the scenarios as they are now."
        required
        autosize
        minRows={3}
        data-autofocus
        value={notes}
        onChange={({ target }) => setNotes(target.value)}
      />
    </FormDialog>
  );
}
