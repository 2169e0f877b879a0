import { Button, type ButtonProps } from "@mantine/core";
import { createContext, type ReactNode, useState } from "react";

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
