import { useState } from "react";

/**
 * The etag that a dialog opened with. Views follow the server, so the newest one would let a write
 * undo an edit that its sender never saw. Once a write is refused as stale, the sender knows, and
 * the next etag is held in its place.
 */
export function useHeldEtag(newest: string | undefined): {
  etag: string | undefined;
  release: () => void;
} {
  const [held, setHeld] = useState({ etag: newest, isReleased: newest === undefined });
  if (held.isReleased && newest !== held.etag) setHeld({ etag: newest, isReleased: false });
  return { etag: held.etag, release: () => setHeld({ ...held, isReleased: true }) };
}
