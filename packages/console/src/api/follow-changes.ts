import { useEffect } from "react";
import { useRead } from "./hooks.ts";
import { refreshViews } from "./refresh.ts";

const POLL_MS = 2000;

/** Keeps every view current with what other people, and the server itself, change. */
export function useFollowChanges(): void {
  const position = useRead("getLastChange", {}, { poll: () => POLL_MS }).data?.position;
  // Also for the first position, since a view may have loaded just before that change.
  useEffect(() => {
    if (position !== undefined) refreshViews();
  }, [position]);
}
