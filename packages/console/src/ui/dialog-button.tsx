import { Button, type ButtonProps } from "@mantine/core";
import {
  createContext,
  type Dispatch,
  type ReactNode,
  type SetStateAction,
  use,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { useLocation } from "react-router";

/** Closes the dialog that a `DialogButton` has opened. */
export const CloseDialog = createContext(() => {});

/** True once the button that opened the dialog has left the page, as when its row was removed. */
export const IsOpenerGone = createContext(false);

interface OpenDialog {
  opener: string;
  pathname: string;
  dialog: ReactNode;
  isOpenerGone: boolean;
}

const SetOpenDialog = createContext<Dispatch<SetStateAction<OpenDialog | undefined>>>(() => {});

/** Shows the dialog of a `DialogButton` within it, so that the dialog can outlast its button. */
export function DialogHost({ children }: { children: ReactNode }): ReactNode {
  const [open, setOpen] = useState<OpenDialog>();
  const { pathname } = useLocation();
  if (open && open.pathname !== pathname) setOpen(undefined);
  return (
    <>
      <SetOpenDialog value={setOpen}>{children}</SetOpenDialog>
      {open && (
        <CloseDialog key={open.opener} value={() => setOpen(changeOf(open.opener, undefined))}>
          <IsOpenerGone value={open.isOpenerGone}>{open.dialog}</IsOpenerGone>
        </CloseDialog>
      )}
    </>
  );
}

/** Changes or closes the open dialog, unless another button has opened it. */
function changeOf(
  opener: string,
  change: Partial<OpenDialog> | undefined,
): SetStateAction<OpenDialog | undefined> {
  return (open) => (open?.opener === opener ? change && { ...open, ...change } : open);
}

/** The dialog is mounted only while it is open, so it always starts afresh. */
export function DialogButton({
  dialog,
  ...button
}: ButtonProps & { dialog: ReactNode }): ReactNode {
  const opener = useId();
  const element = useRef<HTMLButtonElement>(null);
  const setOpen = use(SetOpenDialog);
  const { pathname } = useLocation();

  useLayoutEffect(() => setOpen(changeOf(opener, { dialog })), [setOpen, opener, dialog]);
  useEffect(() => {
    const mounted = element.current;
    return () => {
      // Effects also end when a view is only hidden, to wait for a sign-in.
      if (!mounted?.isConnected) setOpen(changeOf(opener, { isOpenerGone: true }));
    };
  }, [setOpen, opener]);

  return (
    <Button
      variant="default"
      {...button}
      ref={element}
      onClick={() => setOpen({ opener, pathname, dialog, isOpenerGone: false })}
    />
  );
}
