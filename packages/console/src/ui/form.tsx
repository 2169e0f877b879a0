import "./form.css";
import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { type ReactNode, type SyntheticEvent, use, useEffect, useState } from "react";
import { CloseDialog, IsOpenerGone } from "./dialog-button.tsx";
import { LeaveGuard } from "./leave-guard.tsx";
import { createMountOrder } from "./mount-order.ts";
import { Notice } from "./notice.tsx";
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

const dialogs = createMountOrder();

/**
 * A form that makes one write, and stays open with the reason if that is refused. Once it has typed
 * text, Escape and Back ask first, and it stays even if what it was opened for leaves the page.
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
  const isOnTop = dialogs.useEntry() === dialogs.useLast();
  const isOpenerGone = use(IsOpenerGone) && !onClose;
  // A write that is under way may itself remove the opener, or lead to another page.
  const isIdle = !write?.isPending;
  useEffect(() => {
    if (isOpenerGone && isIdle && !hasTypedText) close();
  });

  return (
    <>
      {hasTypedText && isIdle && <LeaveGuard />}
      <Modal
        opened
        size={isWide ? "60rem" : undefined}
        title={title}
        onClose={hasTypedText ? () => setAsking(true) : close}
        closeOnEscape={isOnTop}
        closeOnClickOutside={false}
        // A checkbox or a select fires a plain `Event`.
        onInput={({ nativeEvent }) => nativeEvent instanceof InputEvent && setTypedText(true)}
      >
        <Form onSubmit={onSubmit}>
          {isOpenerGone && isIdle && (
            <Notice tone="warn">
              What you opened this for has changed or gone meanwhile. Your text is kept.
            </Notice>
          )}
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
  useEffect(
    () => () => {
      if (opener?.isConnected) (opener as HTMLElement).focus();
      else document.querySelector<HTMLElement>("#content")?.focus({ preventScroll: true });
    },
    [opener],
  );
}
