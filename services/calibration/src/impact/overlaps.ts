import { describeOwnership } from "@skillplane/catalogue";
import {
  matchesOwnership,
  type Operations,
  type Output,
  type Overlap,
  type ParsedInput,
} from "@skillplane/contracts";
import { findOverlaps, overlapsOf, scorerOf, type VectorLookup } from "@skillplane/selector";
import { pageFrom } from "@skillplane/service-kit";
import { skillOf, versionOf } from "../lookup.ts";
import type { WorkingCopy } from "../worker/working-copy.ts";
import { withContests } from "./contests.ts";

type ListOverlaps = Operations["listOverlaps"];

/** Each contest takes dozens of selections, on the thread that authors' previews wait for. */
const MOST_CONTESTS = 30;

interface CachedOverlaps {
  catalogueEvent: string | null;
  scorer: string;
  overlaps: Overlap[];
}

/** Kept until the catalogue moves, so that each page does not search all skills again. */
const cache = new WeakMap<WorkingCopy, CachedOverlaps>();

export async function listOverlaps(
  copy: WorkingCopy,
  {
    name,
    contests,
    limit,
    cursor,
    wordsOnly,
    ...owner
  }: ParsedInput<ListOverlaps> & { wordsOnly: boolean },
): Promise<Pick<Output<ListOverlaps>, "overlaps" | "total" | "nextCursor" | "scorer">> {
  const skill = name ? await copy.load(versionOf(copy, name)) : undefined;
  if (!wordsOnly) await copy.encode({ versions: skill ? [skill] : [] });
  const vectors = wordsOnly ? undefined : copy.vectors;

  const found = skill ? overlapsOf(skill, copy.skills(), vectors) : allOverlaps(copy, vectors);
  const all = found.filter(({ skills }) =>
    skills.some((each) => matchesOwnership(skillOf(copy, each), owner)),
  );
  const size = contests ? Math.min(limit, MOST_CONTESTS) : limit;
  const { items, nextCursor } = pageFrom(all, { limit: size, cursor });
  const pairs = contests ? await withContests(copy, items, vectors) : items;
  const overlaps = pairs.map((pair) => ({
    ...pair,
    ownership: pair.skills.map((each) => describeOwnership(skillOf(copy, each))),
  }));
  return { overlaps, total: all.length, nextCursor, scorer: scorerOf(vectors) };
}

function allOverlaps(copy: WorkingCopy, vectors: VectorLookup | undefined): Overlap[] {
  const { catalogueEvent } = copy;
  const scorer = scorerOf(vectors);
  const known = cache.get(copy);
  if (known?.catalogueEvent === catalogueEvent && known.scorer === scorer) return known.overlaps;
  const overlaps = findOverlaps(copy.skills(), vectors);
  cache.set(copy, { catalogueEvent, scorer, overlaps });
  return overlaps;
}
