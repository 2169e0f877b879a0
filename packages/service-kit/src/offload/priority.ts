import { constants, getPriority, setPriority } from "node:os";

/**
 * Makes the calling worker thread give way to the event loop when cores are short. Only Linux has a
 * priority for each thread: elsewhere the call would slow the whole process.
 */
export function lowerThreadPriority(): void {
  if (process.platform !== "linux") return;
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}
