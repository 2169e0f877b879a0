import type { IndexedCatalogue } from "@skillplane/catalogue-index";
import { Problem, parseReference } from "@skillplane/contracts";
import { NoVector } from "@skillplane/encoder";
import { type PlanRequest, planSelection, type Selection } from "@skillplane/selector";
import { fallbackWarning, type QueryVectors } from "../meaning/query-vectors.ts";
import { Candidates } from "./candidates.ts";

export interface Planned {
  selection: Selection;
  /** The last event of the catalogue that the plan was made from. */
  lastEvent: { id: string; position: string } | undefined;
  /** Why the plan is from words, though it was to use vectors. */
  fallback: NoVector | undefined;
}

/** By words alone unless `vectors` is given. */
export async function plan(
  indexed: IndexedCatalogue,
  given: PlanRequest,
  vectors?: QueryVectors,
): Promise<Planned> {
  // A conversation keeps its skill, but at the version that the agent or the label has now.
  const isLineup = given.agent !== undefined || given.label !== undefined;
  const request = isLineup ? { ...given, carry: given.carry.map(bareName) } : given;
  const candidates = new Candidates(indexed, request);
  await candidates.load();
  if (vectors) await vectors.wait(() => candidates.snapshot().substitutes);

  /** With no `await`, so that the skills, their vectors and the position belong together. */
  function planNow(): Planned {
    const { source, substitutes, warnings } = candidates.snapshot();
    const found = vectors?.lookup(substitutes);
    const fallback = found instanceof NoVector ? found : undefined;
    const scored = typeof found === "function" ? { ...source, vectors: found } : source;
    const selection = planSelection(scored, request);
    selection.plan.warnings.push(...warnings);
    if (fallback) selection.plan.warnings.push(fallbackWarning(fallback));
    return { selection, lastEvent: indexed.catalogue.lastEvent, fallback };
  }

  const planned = planNow();
  if (planned.selection.unread.length === 0) return planned;
  await candidates.read(planned.selection.unread);
  return planNow();
}

function bareName(written: string): string {
  const reference = parseReference(written);
  return reference instanceof Problem ? written : reference.name;
}
