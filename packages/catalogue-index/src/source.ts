import { resolveActive } from "@skillplane/catalogue";
import { deriveName, isBareName } from "@skillplane/contracts";
import type { LoadedSkill, PlanSource } from "@skillplane/selector";
import { resolvedCard } from "./cards.ts";
import type { IndexedCatalogue } from "./indexed-catalogue.ts";

/** The catalogue as the selector reads it. A substitute is also what its bare name resolves to. */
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
      return resolvedCard(resolveActive(indexed.catalogue.skills, written));
    },
  };
}
