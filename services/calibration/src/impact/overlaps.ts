import type { Operations, Output, Overlap, ParsedInput } from "@skillplane/contracts";
import { findOverlaps, overlapsOf, scorerOf, type VectorLookup } from "@skillplane/selector";
import type { Bench } from "../lab/bench.ts";
import { versionOf } from "../lookup.ts";
import { pageFrom } from "../paging.ts";

type Listing = Operations["listOverlaps"];

interface Found {
  catalogueEvent: string | null;
  scorer: string;
  overlaps: Overlap[];
}

/** Kept until the catalogue moves, so that each page does not search all skills again. */
const found = new WeakMap<Bench, Found>();

export async function listOverlaps(
  bench: Bench,
  { name, limit, cursor, wordsOnly }: ParsedInput<Listing> & { wordsOnly: boolean },
): Promise<Pick<Output<Listing>, "overlaps" | "total" | "nextCursor" | "scorer">> {
  const skill = name ? await bench.load(versionOf(bench, name)) : undefined;
  if (!wordsOnly) await bench.encode({ versions: skill ? [skill] : [] });
  const vectors = wordsOnly ? undefined : bench.vectors;

  const all = skill ? overlapsOf(skill, bench.skills(), vectors) : allOverlaps(bench, vectors);
  const { items, nextCursor } = pageFrom(all, { limit, cursor });
  return { overlaps: items, total: all.length, nextCursor, scorer: scorerOf(vectors) };
}

function allOverlaps(bench: Bench, vectors: VectorLookup | undefined): Overlap[] {
  const { catalogueEvent } = bench;
  const scorer = scorerOf(vectors);
  const known = found.get(bench);
  if (known?.catalogueEvent === catalogueEvent && known.scorer === scorer) return known.overlaps;
  const overlaps = findOverlaps(bench.skills(), vectors);
  found.set(bench, { catalogueEvent, scorer, overlaps });
  return overlaps;
}
