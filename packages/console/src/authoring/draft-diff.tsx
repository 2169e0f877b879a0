import { limits, numberedHunk, type TextDiff } from "@skillplane/contracts";
import { structuredPatch } from "diff";
import { type ReactNode, useMemo } from "react";
import { labelOf } from "../api/readable-problem.ts";
import { isSame } from "../merging/merge.ts";
import { SideBySide, ValueChange } from "../versions/side-by-side.tsx";
import type { Draft } from "./draft.ts";

/** Each field that differs between two drafts. */
export function DraftDiff({ from, to }: { from: Draft; to: Draft }): ReactNode {
  const fields = Object.keys(to) as (keyof Draft)[];
  return fields
    .filter((field) => !isSame(from[field], to[field]))
    .map((field) =>
      field === "content" ? (
        <ContentDiff key={field} from={from.content} to={to.content} />
      ) : (
        <ValueChange
          key={field}
          title={labelOf(field)}
          before={from[field] === "" ? undefined : from[field]}
          after={to[field] === "" ? undefined : to[field]}
        />
      ),
    );
}

function ContentDiff({ from, to }: { from: string; to: string }): ReactNode {
  const diff = useMemo((): TextDiff => {
    const options = { context: 2, timeout: limits.diffMilliseconds };
    const patch = structuredPatch("", "", from, to, undefined, undefined, options);
    return patch ? { hunks: patch.hunks.map(numberedHunk) } : { hunks: [], omitted: "too_large" };
  }, [from, to]);
  return <SideBySide title={labelOf("content")} diff={diff} />;
}
