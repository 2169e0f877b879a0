import { shortList } from "@skillplane/contracts";

const REFS_SHOWN = 5;

interface WrittenVersion {
  ref: string | null;
  whyGated?: string | undefined;
}

/** Tells an author which of these versions do not serve, with one line for each reason. */
export function describeGated(written: readonly WrittenVersion[]): string {
  const refsByReason = new Map<string, Set<string | null>>();
  for (const { ref, whyGated } of written) {
    if (whyGated) refsByReason.set(whyGated, (refsByReason.get(whyGated) ?? new Set()).add(ref));
  }
  return [...refsByReason].map(([why, refs]) => `${subjectOf([...refs])} ${why}.`).join("\n");
}

function subjectOf(refs: WrittenVersion["ref"][]): string {
  const shown = shortList(
    refs.map((ref) => ref ?? ""),
    REFS_SHOWN,
  );
  return refs.length === 1 ? shown : `Each of ${shown}`;
}
