import { expect, test } from "vitest";
import { checkArchiveLimit } from "./archive-limit.ts";

test.for([
  [0, 0, undefined, true],
  [1, 1, undefined, false],
  [3, 3, undefined, false],
  [3, 4, undefined, true],
  [4, 19, undefined, false],
  [4, 20, undefined, true],
  [7, 35, undefined, true],
  [21, 100, undefined, false],
  [9, 9, 9, true],
  [9, 9, 8, false],
  [1, 100, 0, false],
])(
  "archiving %i of %i, with a limit of %s, is allowed: %s",
  ([length, total, archiveUpTo, allowed]) => {
    const leaving = Array.from({ length }, (_, index) => `skill-${index}`);

    const refusal = checkArchiveLimit({ source: "team", total, leaving, archiveUpTo });

    expect(refusal?.code).toBe(allowed ? undefined : "limit_exceeded");
  },
);
