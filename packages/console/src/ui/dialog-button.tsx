import { Button, type ButtonProps } from "@mantine/core";
import { createContext, type ReactNode, use, useState } from "react";
import { type OperationName, type OutputOf, useWrite, type WriteOptions } from "../api/hooks.ts";

/** Closes the dialog that a `DialogButton` has opened. */
export const CloseDialog = createContext(() => {});

/** The dialog is mounted only while it is open, so it always starts afresh. */
export function DialogButton({
  dialog,
  ...button
}: ButtonProps & { dialog: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="default" {...button} onClick={() => setOpen(true)} />
      {isOpen && <CloseDialog value={() => setOpen(false)}>{dialog}</CloseDialog>}
    </>
  );
}

/** A dialog's write. Success closes the dialog, and a refusal is left for the dialog to show. */
export function useDialogWrite<Name extends OperationName>(
  name: Name,
  { done, onSuccess }: WriteOptions<OutputOf<Name>> = {},
): ReturnType<typeof useWrite<Name>> {
  const close = use(CloseDialog);
  return useWrite(name, {
    inline: true,
    done,
    onSuccess: (data) => {
      close();
      onSuccess?.(data);
    },
  });
}
