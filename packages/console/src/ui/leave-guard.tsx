import { useWindowEvent } from "@mantine/hooks";
import type { ReactNode } from "react";
import { useBlocker } from "react-router";
import { DiscardDialog } from "./form.tsx";
import { useUnsavedWork } from "./unsaved-work.ts";

/** The state of a navigation that follows a save, which the guard lets through. */
export const SAVED = "saved";

/** Show it while there are unsaved changes. It asks before they are left behind. */
export function LeaveGuard(): ReactNode {
  useUnsavedWork();
  useWindowEvent("beforeunload", (event) => event.preventDefault());
  const blocker = useBlocker(({ currentLocation, nextLocation, historyAction }) => {
    // The history keeps each entry's state, so Back may lead to that of an earlier save.
    const followsSave = historyAction === "PUSH" && nextLocation.state === SAVED;
    return !followsSave && nextLocation.pathname !== currentLocation.pathname;
  });
  if (blocker.state !== "blocked") return null;
  return <DiscardDialog onDiscard={blocker.proceed} onClose={blocker.reset} />;
}
