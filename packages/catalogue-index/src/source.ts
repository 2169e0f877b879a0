import { resolveActive } from "@skillplane/catalogue";
import { deriveName, isBareName, Problem } from "@skillplane/contracts";
import type { LoadedSkill, PlanSource } from "@skillplane/selector";
import { cardOf } from "./cards.ts";
import type { IndexedCatalogue } from "./indexed-catalogue.ts";

/** A substitute is what its name stands for: when it is scored, and when it is named bare. */
export function sourceOf(
  indexed: IndexedCatalogue,
  substitutes: readonly LoadedSkill[],
): PlanSource {
  const view = indexed.index.view({ substitutes });
  return {
    view,
    byName: () => indexed.byName(),
    resolve: (written) => {
      const scored = isBareName(written) ? view.get(deriveName(written)) : undefined;
      if (scored) return scored;
      const resolved = resolveActive(indexed.catalogue.skills, written);
      return resolved instanceof Problem ? resolved : cardOf(resolved);
    },
  };
}
