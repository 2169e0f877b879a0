import type { ReactNode } from "react";
import { useBlocker } from "react-router";
import { DiscardDialog } from "./form.tsx";
import { SAVED, useIsGuarded } from "./leave-guard.tsx";

/** Asks on behalf of every `LeaveGuard`, since a router heeds only one blocker. */
export function LeavePrompt(): ReactNode {
  return useIsGuarded() && <Blocker />;
}

function Blocker(): ReactNode {
  const blocker = useBlocker(({ currentLocation, nextLocation, historyAction }) => {
    // The history keeps each entry's state, so Back may lead to that of an earlier save.
    const followsSave = historyAction === "PUSH" && nextLocation.state === SAVED;
    return !followsSave && nextLocation.pathname !== currentLocation.pathname;
  });
  if (blocker.state !== "blocked") return null;
  return <DiscardDialog onDiscard={blocker.proceed} onClose={blocker.reset} />;
}
