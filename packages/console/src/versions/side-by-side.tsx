import "./diff.css";
import type { DiffLine, TextDiff } from "@skillplane/contracts";
import { diffArrays } from "diff";
import type { ReactNode } from "react";
import { Empty } from "../ui/states.tsx";
import { Lines } from "./lines.tsx";

const OMITTED = { binary: "This file is not text", too_large: "This change is too large to show" };

interface SideBySideProps {
  title: ReactNode;
  diff: TextDiff;
  isFolded?: boolean;
}

export function SideBySide({
  title,
  diff: { hunks, omitted },
  isFolded,
}: SideBySideProps): ReactNode {
  return (
    <details className="diff" open={!isFolded}>
      <summary>{title}</summary>
      {omitted && <Empty title={OMITTED[omitted]} />}
      {hunks.map(({ oldStart, lines }) => (
        <Lines key={oldStart} lines={lines} />
      ))}
    </details>
  );
}

interface ValueChangeProps {
  title: string;
  before: unknown;
  after: unknown;
}

/** A value before and after, with a line for each item of a list. */
export function ValueChange({ title, before, after }: ValueChangeProps): ReactNode {
  const lines = diffArrays(linesOf(before), linesOf(after)).flatMap(({ added, removed, value }) => {
    const changed = added ? "added" : "removed";
    return value.map((text): DiffLine => ({ kind: added || removed ? changed : "same", text }));
  });
  if (lines.every(({ kind }) => kind === "same")) return null;
  return (
    <details className="diff" open>
      <summary>{title}</summary>
      <Lines lines={lines} />
    </details>
  );
}

function linesOf(value: unknown): string[] {
  return [value ?? []]
    .flat()
    .flatMap((item) =>
      (typeof item === "string" ? item : JSON.stringify(item, null, 2)).split("\n"),
    );
}
