import type { IndexedCatalogue } from "@skillplane/catalogue-index";
import { NoVector } from "@skillplane/encoder";
import { type PlanRequest, planSelection, type Selection } from "@skillplane/selector";
import { fallbackWarning, type QueryVectors } from "../meaning/query-vectors.ts";
import { SelectableVersions } from "./selectable-versions.ts";
import { withdrawalWarnings } from "./withdrawn.ts";

export interface PlanResult {
  selection: Selection;
  /** The last event of the catalogue that the plan was made from. */
  lastEvent: { id: string; position: string } | undefined;
  /** Why the plan is from words, though it was to use vectors. */
  fallback: NoVector | undefined;
}

/** By words alone unless `vectors` is given. */
export async function plan(
  indexed: IndexedCatalogue,
  request: PlanRequest,
  vectors?: QueryVectors,
): Promise<PlanResult> {
  const selectable = new SelectableVersions(indexed, request);
  await selectable.load();
  if (vectors) await vectors.wait(() => selectable.snapshot().substitutes);

  /** With no `await`, so that the skills, their vectors and the position belong together. */
  function planNow(): PlanResult {
    const { source, substitutes, refs, withdrawn, warnings } = selectable.snapshot();
    const found = vectors?.lookup(substitutes);
    const fallback = found instanceof NoVector ? found : undefined;
    const scored = typeof found === "function" ? { ...source, vectors: found } : source;
    const selection = planSelection(scored, { ...request, ...refs });
    selection.plan.warnings.push(
      ...withdrawalWarnings(withdrawn, selection.plan.selected),
      ...warnings,
    );
    if (fallback) selection.plan.warnings.push(fallbackWarning(fallback));
    return { selection, lastEvent: indexed.catalogue.lastEvent, fallback };
  }

  const planned = planNow();
  if (planned.selection.unread.length === 0) return planned;
  await selectable.read(planned.selection.unread);
  return planNow();
}
