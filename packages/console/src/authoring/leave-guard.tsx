import { Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import type { ReactNode } from "react";
import { useBlocker } from "react-router";
import { FormDialog } from "../ui/form.tsx";

/** The state of a navigation that follows a save, which the guard lets through. */
export const SAVED = "saved";

/** Asks before unsaved text is left behind. */
export function LeaveGuard(): ReactNode {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      nextLocation.state !== SAVED && nextLocation.pathname !== currentLocation.pathname,
  );
  useWindowEvent("beforeunload", (event) => event.preventDefault());
  if (blocker.state !== "blocked") return null;
  return (
    <FormDialog
      title="Discard your changes?"
      action="Discard"
      isDangerous
      onSubmit={blocker.proceed}
      onClose={blocker.reset}
    >
      <Text>They have not been saved.</Text>
    </FormDialog>
  );
}
