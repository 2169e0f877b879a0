import { useState } from "react";

/**
 * The etag that a dialog opened with. Views refresh by themselves, so sending the newest would
 * overwrite an edit that the user never saw. Call `release` once a write is refused as stale: the
 * user then knows of the edit, and the next etag takes this one's place.
 */
export function useHeldEtag(newest: string | undefined): {
  etag: string | undefined;
  release: () => void;
} {
  const [held, setHeld] = useState({ etag: newest, isReleased: newest === undefined });
  if (held.isReleased && newest !== held.etag) setHeld({ etag: newest, isReleased: false });
  return { etag: held.etag, release: () => setHeld({ ...held, isReleased: true }) };
}
