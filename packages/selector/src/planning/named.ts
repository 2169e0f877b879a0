import type { PlanBuilder } from "./plan-builder.ts";

const UNKNOWN_MENTIONS_SHOWN = 5;

/** Explicit skills, then pinned ones. No budget pushes them out. */
export function addNamed(builder: PlanBuilder): void {
  const { explicit, pinned, budget } = builder.request;
  const { known } = builder.mentions;
  warnOfUnknownMentions(builder);
  for (const reference of [...explicit, ...known]) add(builder, reference, "explicit");
  for (const reference of pinned) add(builder, reference, "pinned");
  if (builder.chosen.size > budget.skills) {
    builder.warnings.add(
      `${builder.chosen.size} skills are explicit or pinned, past the budget of ${budget.skills}.`,
    );
  }
}

function add(builder: PlanBuilder, reference: string, via: "explicit" | "pinned"): void {
  const role = `${via} skill`;
  const skill = builder.find(reference, role);
  if (!skill) return;

  const taken = builder.chosen.get(skill.name)?.skill;
  if (taken) {
    if (taken.ref !== skill.ref) builder.leaveOut(role, reference, `${taken.ref} came first`);
    return;
  }
  builder.add(skill, via);
  const missing = builder.missingTools(skill);
  if (missing) builder.warnings.add(`The ${role} "${skill.name}" is selected, but ${missing}.`);
}

/** A message may hold many `$words` that were never meant as skills, so they share one warning. */
function warnOfUnknownMentions({ mentions: { unknown }, warnings }: PlanBuilder): void {
  if (unknown.length === 0) return;
  const shown = unknown.slice(0, UNKNOWN_MENTIONS_SHOWN).map((name) => `$${name}`);
  const more = unknown.length > shown.length ? " and more" : "";
  warnings.add(`The message names ${shown.join(", ")}${more}, but no skill is called so.`);
}
