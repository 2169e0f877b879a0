import { limits, numberedHunk, type TextDiff } from "@skillplane/contracts";
import { structuredPatch } from "diff";

const CONTEXT_LINES = 3;

export const TOO_LARGE: TextDiff = { hunks: [], omitted: "too_large" };

/** Compares the texts of one request, which share one allowance of lines and of time. */
export class TextDiffer {
  #linesLeft: number = limits.diffLines;
  #millisecondsLeft: number = limits.diffMilliseconds;

  compare(before: string, after: string): TextDiff {
    if (before === after) return { hunks: [] };
    const lines = countLines(before) + countLines(after);
    if (lines > this.#linesLeft) return TOO_LARGE;
    this.#linesLeft -= lines;

    // Half of the time left, so that one slow file leaves time for the others.
    const timeout = this.#millisecondsLeft / 2;
    const start = performance.now();
    const options = { context: CONTEXT_LINES, timeout };
    const patch = structuredPatch("", "", before, after, undefined, undefined, options);
    this.#millisecondsLeft -= Math.min(timeout, performance.now() - start);
    return patch ? { hunks: patch.hunks.map(numberedHunk) } : TOO_LARGE;
  }
}

function countLines(text: string): number {
  let count = 1;
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
