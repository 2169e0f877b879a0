import { Problem } from "@skillplane/contracts";
import type { Draft } from "./draft.ts";
import { mentionedNames } from "./mentions.ts";

const UNKNOWN_MENTIONS_SHOWN = 5;

/** Explicit skills, then pinned ones. No budget pushes them out. */
export function addNamed(draft: Draft): void {
  const { explicit, pinned, budget } = draft.request;
  for (const reference of [...explicit, ...knownMentions(draft)]) add(draft, reference, "explicit");
  for (const reference of pinned) add(draft, reference, "pinned");
  if (draft.chosen.size > budget.skills) {
    draft.warnings.add(
      `${draft.chosen.size} skills are explicit or pinned, past the budget of ${budget.skills}.`,
    );
  }
}

function add(draft: Draft, reference: string, via: "explicit" | "pinned"): void {
  const role = `${via} skill`;
  const skill = draft.find(reference, role);
  if (!skill) return;

  const taken = draft.chosen.get(skill.name)?.skill;
  if (taken) {
    if (taken.ref !== skill.ref) draft.leaveOut(role, reference, `${taken.ref} came first`);
    return;
  }
  draft.add(skill, via);
  const missing = draft.missingTools(skill);
  if (missing) draft.warnings.add(`The ${role} "${skill.name}" is selected, but ${missing}.`);
}

/** A message may hold many `$words` that were never meant as skills, so they share one warning. */
function knownMentions(draft: Draft): string[] {
  const known: string[] = [];
  const unknown: string[] = [];
  const isSkill = (name: string): boolean => draft.source.view.get(name) !== undefined;
  for (const name of mentionedNames(draft.request.message, isSkill)) {
    if (draft.query.excluded.has(name)) continue;
    const skill = draft.source.resolve(name);
    const isUnknown = skill instanceof Problem && skill.code === "not_found";
    (isUnknown ? unknown : known).push(name);
  }
  if (unknown.length > 0) {
    const shown = unknown.slice(0, UNKNOWN_MENTIONS_SHOWN).map((name) => `$${name}`);
    const more = unknown.length > shown.length ? " and more" : "";
    draft.warnings.add(`The message names ${shown.join(", ")}${more}, but no skill is called so.`);
  }
  return known;
}
