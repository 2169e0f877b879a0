import type { IndexedLineup } from "@skillplane/catalogue-index";
import { Problem, parseReference } from "@skillplane/contracts";
import { type PlanRequest, planSelection, type Selection } from "@skillplane/selector";

const BROKEN_SHOWN = 5;

/** Chooses among exactly the versions of an agent or a label, from memory alone. */
export function planInLineup(lineup: IndexedLineup, given: PlanRequest): Selection {
  // A conversation keeps its skill, but at the version that the lineup has now.
  const request = { ...given, carry: given.carry.map(bareName) };
  const selection = planSelection(lineup.source, request);
  selection.plan.warnings.push(...warningsOf(lineup));
  return selection;
}

function bareName(written: string): string {
  const reference = parseReference(written);
  return reference instanceof Problem ? written : reference.name;
}

function warningsOf({ lineup, unloadedCount }: IndexedLineup): string[] {
  const { title, members, broken } = lineup;
  const warnings = [...broken.values()]
    .slice(0, BROKEN_SHOWN)
    .map(({ message }) => `A skill of ${title} cannot be used. ${message}`);
  if (broken.size > BROKEN_SHOWN) {
    warnings.push(`Nor can ${broken.size - BROKEN_SHOWN} more of its skills.`);
  }
  if (members.size === 0) warnings.push(`There is no active skill for ${title}.`);
  if (unloadedCount > 0) {
    warnings.push(
      `The database did not give the content of ${unloadedCount} of the skills of ${title} in ` +
        "time, so those were not scored.",
    );
  }
  return warnings;
}
