import type { DiffLine } from "@skillplane/contracts";
import { diffWordsWithSpace } from "diff";
import type { ReactNode } from "react";
import { type Pair, pairLines } from "./pair-lines.ts";

const ELEMENTS = { same: "span", removed: "del", added: "ins" } as const;
/** Past this many changed words a line reads as rewritten, and marks would only be noise. */
const MAX_WORD_EDITS = 24;

export function Lines({ lines }: { lines: DiffLine[] }): ReactNode {
  return (
    <div className="hunk">
      {pairLines(lines).map((pair, index) => (
        <Row key={index} {...pair} />
      ))}
    </div>
  );
}

function Row({ left, right }: Pair): ReactNode {
  const words =
    left && right && left !== right
      ? diffWordsWithSpace(left.text, right.text, { maxEditLength: MAX_WORD_EDITS })
      : undefined;

  function side(line: DiffLine | undefined, number: number | undefined): ReactNode {
    if (!line) return <span className="absent" />;
    const Element = ELEMENTS[line.kind];
    const marked = words
      ?.filter((word) => (line === left ? !word.added : !word.removed))
      .map(({ value, added, removed }, index) =>
        added || removed ? <mark key={index}>{value}</mark> : value,
      );
    return <Element data-number={number}>{marked ?? line.text}</Element>;
  }

  return (
    <div>
      {side(left, left?.oldNumber)}
      {side(right, right?.newNumber)}
    </div>
  );
}
