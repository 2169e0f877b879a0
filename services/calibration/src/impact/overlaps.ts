import type { Operations, Output, Overlap, ParsedInput } from "@skillplane/contracts";
import { findOverlaps, overlapsOf } from "@skillplane/selector";
import type { Bench } from "../lab/bench.ts";
import { versionOf } from "../lookup.ts";
import { pageFrom } from "../paging.ts";

type Listing = Operations["listOverlaps"];

/** Kept until the catalogue moves, so that each page does not search all skills again. */
const found = new WeakMap<Bench, { catalogueEvent: string | null; overlaps: Overlap[] }>();

export async function listOverlaps(
  bench: Bench,
  { name, limit, cursor }: ParsedInput<Listing>,
): Promise<Output<Listing>> {
  const all = name
    ? overlapsOf(await bench.load(versionOf(bench, name)), bench.skills())
    : allOverlaps(bench);
  const { items, nextCursor } = pageFrom(all, { limit, cursor });
  return { overlaps: items, total: all.length, nextCursor, scorer: bench.scorer, warnings: [] };
}

function allOverlaps(bench: Bench): Overlap[] {
  const { catalogueEvent } = bench;
  const known = found.get(bench);
  if (known?.catalogueEvent === catalogueEvent) return known.overlaps;
  const overlaps = findOverlaps(bench.skills());
  found.set(bench, { catalogueEvent, overlaps });
  return overlaps;
}
