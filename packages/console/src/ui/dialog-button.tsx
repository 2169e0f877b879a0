import { Button, type ButtonProps } from "@mantine/core";
import { type ReactNode, useState } from "react";

interface DialogButtonProps extends ButtonProps {
  dialog: (close: () => void) => ReactNode;
}

/** The dialog exists only while it is open, so it always starts afresh. */
export function DialogButton({ dialog, ...button }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="default" {...button} onClick={() => setOpen(true)} />
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
