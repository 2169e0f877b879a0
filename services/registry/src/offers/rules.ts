import { latestVersion, type Skill } from "@skillplane/catalogue";
import { EVERY_TENANT, type OfferEvent, Problem, type SkillDetails } from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";
import { create, type Proposal, publish, type VersionDraft } from "../skills/rules.ts";

/** The tenants that one skill is offered to, in order. */
export type Recipients = readonly string[];

export function evolveRecipients(recipients: Recipients, { type, data }: OfferEvent): Recipients {
  const others = recipients.filter((tenant) => !data.to.includes(tenant));
  return type === "SkillOffered" ? [...others, ...data.to].sort() : others;
}

export function offer(recipients: Recipients, name: string, given: Recipients): OfferEvent[] {
  const to = [...new Set(given)].filter((tenant) => !recipients.includes(tenant));
  return to.length > 0 ? [{ type: "SkillOffered", data: { skill: name, to } }] : [];
}

export function withdraw(
  recipients: Recipients,
  name: string,
  given: Recipients = recipients,
): Decision<OfferEvent> {
  if (recipients.includes(EVERY_TENANT) && !given.includes(EVERY_TENANT)) {
    return new Problem(
      "invalid_input",
      `"${name}" is offered to every tenant, so these would still have it. Withdraw "*" too.`,
    );
  }
  const to = recipients.filter((tenant) => given.includes(tenant));
  return to.length > 0 ? [{ type: "SkillOfferWithdrawn", data: { skill: name, to } }] : [];
}

interface Adopt {
  draft: VersionDraft;
  details: SkillDetails;
  merge: boolean;
}

/** A copy that was not edited here takes new versions from the same origin. Any other needs `merge`. */
export function adopt(skill: Skill | undefined, command: Adopt): Proposal {
  const { draft, details, merge } = command;
  if (!skill) return create(skill, { draft, details, allowReserved: false });

  const { origin, digest } = latestVersion(skill);
  if (!merge && digest !== draft.digest && !isSameSkill(origin, draft.origin)) {
    return new Problem(
      "name_taken",
      `"${skill.name}" was edited here, or came from elsewhere. Adopt under another name with ` +
        "`as`, or have an admin `merge` the copy in as its next version.",
      { name: skill.name },
    );
  }
  return publish(skill, { draft, merge: true, allowReserved: false });
}

function isSameSkill(a: VersionDraft["origin"], b: VersionDraft["origin"]): boolean {
  return a?.kind === "tenant" && b?.kind === "tenant" && a.tenant === b.tenant && a.name === b.name;
}
