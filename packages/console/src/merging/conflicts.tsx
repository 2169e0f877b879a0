import "./conflicts.css";
import { Radio } from "@mantine/core";
import { diffWordsWithSpace } from "diff";
import type { ReactNode } from "react";
import { counted } from "../ui/format.tsx";
import { Notice } from "../ui/notice.tsx";
import type { Choice, Merge } from "./merge.ts";

/** Past this many changed words the sides have little in common, and marks would only be noise. */
const MAX_WORD_EDITS = 24;

interface ConflictsProps {
  merge: Merge;
  choose: (conflictId: string, choice: Choice) => void;
}

/** Asks, for each place that two people changed, whose change to keep. */
export function Conflicts({ merge: { conflicts, choices }, choose }: ConflictsProps): ReactNode {
  if (conflicts.length === 0) return null;
  return (
    <>
      <Notice tone="warn">
        You and someone else changed {counted(conflicts.length, "place")} in different ways. Choose
        what to keep. All other changes, yours and theirs, are kept.
      </Notice>
      {conflicts.map(({ id, label, mine, theirs, canKeepBoth }) => (
        <Radio.Group
          key={id}
          label={`Conflict in ${label}`}
          value={choices[id] ?? null}
          onChange={(choice) => choose(id, choice as Choice)}
        >
          <div className="conflict">
            <div>
              <Radio value="theirs" label="Theirs" />
              <Side text={theirs} other={mine} />
            </div>
            <div>
              <Radio value="mine" label="Mine" />
              <Side text={mine} other={theirs} />
            </div>
            {canKeepBoth && (
              <div>
                <Radio value="both" label="Both, theirs first" />
              </div>
            )}
          </div>
        </Radio.Group>
      ))}
    </>
  );
}

function Side({ text, other }: { text: string; other: string }): ReactNode {
  if (text === "") return <em>Removed</em>;
  const marked = diffWordsWithSpace(other, text, { maxEditLength: MAX_WORD_EDITS })
    ?.filter(({ removed }) => !removed)
    .map(({ value, added }, index) => (added ? <mark key={index}>{value}</mark> : value));
  return <pre>{marked ?? text}</pre>;
}
