import { deriveName, Problem, parseReference } from "@skillplane/contracts";
import type { ReactNode } from "react";

/** The name in a reference such as `pdf@^2`. */
export function nameIn(reference: string): string {
  const parsed = parseReference(reference);
  return parsed instanceof Problem ? deriveName(reference) : parsed.name;
}

/** A reference to a skill, with only the start of its digest if it has one. */
export function Reference({ to }: { to: string }): ReactNode {
  return (
    <code title={to} style={{ overflowWrap: "anywhere" }}>
      {to.replace(/([0-9a-f]{12})[0-9a-f]{52}$/i, "$1…")}
    </code>
  );
}
