import { useWindowEvent } from "@mantine/hooks";
import type { ReactNode } from "react";
import { createMountOrder } from "./mount-order.ts";
import { useUnsavedWork } from "./unsaved-work.ts";

/** The state of a navigation that follows a save, which the guard lets through. */
export const SAVED = "saved";

const guards = createMountOrder();

/** Show it while there are unsaved changes. `LeavePrompt` then asks before they are left behind. */
export function LeaveGuard(): ReactNode {
  useUnsavedWork();
  useWindowEvent("beforeunload", (event) => event.preventDefault());
  guards.useEntry();
  return null;
}

export function useIsGuarded(): boolean {
  return guards.useLast() !== undefined;
}
