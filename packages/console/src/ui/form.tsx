import "./form.css";
import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { type ReactNode, type SyntheticEvent, use, useEffect, useState } from "react";
import { CloseDialog } from "./dialog-button.tsx";
import { Failure } from "./states.tsx";
import { useUnsavedWork } from "./unsaved-work.ts";

interface FormProps {
  onSubmit: () => void;
  children: ReactNode;
}

export function Form({ onSubmit, children }: FormProps): ReactNode {
  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    // React passes a dialog's events on to the form that opened it.
    event.stopPropagation();
    onSubmit();
  }
  return (
    <form onSubmit={submit}>
      <Stack gap="sm">{children}</Stack>
    </form>
  );
}

export interface FormDialogProps extends FormProps {
  title: string;
  action: string;
  isDangerous?: boolean;
  isReady?: boolean;
  isWide?: boolean;
  otherAction?: ReactNode;
  write?: { isPending: boolean; error: Error | null };
  /** Needed only where no `DialogButton` opens the dialog. */
  onClose?: () => void;
}

/**
 * A form that makes one write, and stays open with the reason if that is refused. Escape is easily
 * pressed once too often, so it asks before it discards typed text.
 */
export function FormDialog({
  title,
  action,
  isDangerous,
  isReady = true,
  isWide,
  otherAction,
  write,
  onSubmit,
  onClose,
  children,
}: FormDialogProps): ReactNode {
  useReturnedFocus();
  useUnsavedWork();
  const closeDialog = use(CloseDialog);
  const close = onClose ?? closeDialog;
  const [hasTypedText, setTypedText] = useState(false);
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Modal
        opened
        size={isWide ? "60rem" : undefined}
        title={title}
        onClose={hasTypedText ? () => setAsking(true) : close}
        closeOnEscape={!isAsking}
        closeOnClickOutside={false}
        // A checkbox or a select fires a plain `Event`.
        onInput={({ nativeEvent }) => nativeEvent instanceof InputEvent && setTypedText(true)}
      >
        <Form onSubmit={onSubmit}>
          {children}
          <Stack className="dialog-actions" gap="sm">
            <Failure error={write?.error} />
            <Group justify="end" gap="xs">
              <Button variant="default" onClick={close}>
                Cancel
              </Button>
              {otherAction}
              <Button
                type="submit"
                color={isDangerous ? "red" : undefined}
                disabled={!isReady}
                loading={write?.isPending}
              >
                {action}
              </Button>
            </Group>
          </Stack>
        </Form>
      </Modal>
      {isAsking && <DiscardDialog onDiscard={close} onClose={() => setAsking(false)} />}
    </>
  );
}

interface DiscardDialogProps {
  onDiscard: () => void;
  onClose?: () => void;
}

export function DiscardDialog({ onDiscard, onClose }: DiscardDialogProps): ReactNode {
  return (
    <FormDialog
      title="Discard your changes?"
      action="Discard"
      isDangerous
      onSubmit={onDiscard}
      onClose={onClose}
    >
      <Text>They have not been saved.</Text>
    </FormDialog>
  );
}

/** Mantine returns the focus when a dialog closes, but not when it is unmounted. */
function useReturnedFocus(): void {
  const [opener] = useState(document.activeElement);
  useEffect(() => () => (opener as HTMLElement | null)?.focus(), [opener]);
}
