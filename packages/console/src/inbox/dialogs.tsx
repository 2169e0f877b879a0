import { Kbd, Text } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { FormDialog } from "../ui/form.tsx";
import { counted } from "../ui/format.tsx";
import { SkillPicker } from "../ui/skill-picker.tsx";
import type { DecisionTarget } from "./use-decisions.ts";

interface DialogProps {
  groups: DecisionTarget[];
  onClose: () => void;
}

function messagesIn(groups: DecisionTarget[]): string {
  const count = groups.reduce((sum, { group, except }) => {
    return sum + group.reports.length - except.length;
  }, 0);
  return counted(count, "message");
}

export function AssignDialog({
  groups,
  onAssign,
  onClose,
}: DialogProps & { onAssign: (name: string) => void }): ReactNode {
  const [name, setName] = useState("");
  return (
    <FormDialog
      title={`Which skill should ${messagesIn(groups)} select?`}
      action="Accept"
      onClose={onClose}
      onSubmit={() => {
        onClose();
        onAssign(name);
      }}
    >
      <SkillPicker label="Skill" required data-autofocus value={name} onChange={setName} />
    </FormDialog>
  );
}

export function DismissDialog({
  groups,
  onDismiss,
  onClose,
}: DialogProps & { onDismiss: () => void }): ReactNode {
  function confirm(): void {
    onClose();
    onDismiss();
  }
  useHotkeys([["d", ({ repeat }) => repeat || confirm()]], []);

  return (
    <FormDialog
      title={`Dismiss ${messagesIn(groups)}?`}
      action="Dismiss"
      isDangerous
      onClose={onClose}
      onSubmit={confirm}
    >
      <Text>A dismissed message is erased. It comes back only if it is reported again.</Text>
      <Text c="dimmed" className="wide-only">
        Press <Kbd size="xs">d</Kbd> again to confirm.
      </Text>
    </FormDialog>
  );
}
