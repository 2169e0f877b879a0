import { Text, Textarea } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { type CalibrationJob, isOutstanding } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { DialogButton } from "../ui/dialog-button.tsx";
import { WriteButton, WriteDialog } from "../ui/write.tsx";

export function JobActions({ job }: { job: CalibrationJob }): ReactNode {
  const { id, status, result, readsNotes } = job;

  if (isOutstanding({ status })) {
    return (
      <WriteButton variant="default" operation="cancelJob" input={{ id }}>
        Cancel job
      </WriteButton>
    );
  }
  if (status !== "proposed") return null;
  return (
    <>
      <WriteButton variant="default" operation="reviewJob" input={{ id, decision: "reject" }}>
        Reject
      </WriteButton>
      {readsNotes ? (
        <DialogButton dialog={<ChangesDialog id={id} />}>Ask for changes</DialogButton>
      ) : (
        <WriteButton
          variant="default"
          operation="reviewJob"
          input={{ id, decision: "request_changes" }}
        >
          Run again
        </WriteButton>
      )}
      {result?.reports ? (
        <DialogButton variant="filled" disabled={result.erased} dialog={<ApplyDialog job={job} />}>
          Apply
        </DialogButton>
      ) : (
        <WriteButton operation="applyJob" input={{ id }}>
          Apply
        </WriteButton>
      )}
    </>
  );
}

function ApplyDialog({ job }: { job: CalibrationJob }): ReactNode {
  return (
    <WriteDialog
      title="Keep reported words for good?"
      action="Apply for good"
      operation="applyJob"
      input={{ id: job.id }}
    >
      {job.warnings.map((warning) => (
        <Text key={warning}>{warning}</Text>
      ))}
    </WriteDialog>
  );
}

function ChangesDialog({ id }: { id: string }): ReactNode {
  const [notes, setNotes] = useInputState("");
  return (
    <WriteDialog
      title="Ask for changes"
      action="Run again"
      operation="reviewJob"
      input={{ id, decision: "request_changes", notes }}
    >
      <Textarea
        label="Notes"
        description="The model reads these, and the job runs again on the scenarios as they are now."
        required
        autosize
        minRows={3}
        data-autofocus
        value={notes}
        onChange={setNotes}
      />
    </WriteDialog>
  );
}
