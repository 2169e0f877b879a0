import { Textarea } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { includesScope, type WaitingVersion } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useCan } from "../api/hooks.ts";
import { useSignedIn } from "../sign-in/signed-in.ts";
import { DialogButton } from "../ui/dialog-button.tsx";
import { WriteButton, WriteDialog } from "../ui/write.tsx";

export function Verdicts({ waiting }: { waiting: WaitingVersion }): ReactNode {
  const { name, team, version, mayApprove } = waiting;
  const can = useCan();
  const { scope, teams } = useSignedIn().grant;
  const isOfTeam = !team || teams?.includes(team) || includesScope(scope, "admin");
  return (
    <>
      {version.approval && isOfTeam && can("rejectVersion") && (
        <DialogButton dialog={<RejectDialog waiting={waiting} />}>Reject</DialogButton>
      )}
      {mayApprove && (
        <WriteButton
          operation="approveVersion"
          input={{ name, number: version.number }}
          done={({ ref }) => `Approved ${ref}.`}
        >
          Approve
        </WriteButton>
      )}
    </>
  );
}

function RejectDialog({ waiting: { name, ref, version } }: { waiting: WaitingVersion }): ReactNode {
  const [reason, setReason] = useInputState("");
  return (
    <WriteDialog
      title={`Reject ${ref}?`}
      action="Reject"
      isDangerous
      operation="rejectVersion"
      input={{ name, number: version.number, reason }}
      done={() => `Rejected ${ref}.`}
    >
      <Textarea
        label="Reason"
        description="Shown to its author, and kept in the history."
        required
        autosize
        minRows={2}
        data-autofocus
        value={reason}
        onChange={setReason}
      />
    </WriteDialog>
  );
}
