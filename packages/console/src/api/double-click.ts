import { hashKey } from "@tanstack/react-query";
import { queryClient } from "./query-client.ts";

/**
 * Whether a write of this operation, with this input if one is given, awaits its answer. Unlike a
 * button's `loading`, this is true before the next render.
 */
export function isUnderWay(operation: string, input?: unknown): boolean {
  const count = queryClient.isMutating({
    mutationKey: [operation],
    predicate: ({ state }) =>
      input === undefined || hashKey([state.variables]) === hashKey([input]),
  });
  return count > 0;
}

/**
 * A write may be answered between the two clicks of a double click. The second would then send it
 * again, or hit whatever has taken the button's place.
 */
export function ignoreSecondClick(): void {
  addEventListener("click", ignoreIfRepeated, { capture: true, once: true });
}

function ignoreIfRepeated(click: MouseEvent): void {
  if (click.detail < 2) return;
  click.preventDefault();
  click.stopPropagation();
}
