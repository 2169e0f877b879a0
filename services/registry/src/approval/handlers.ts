import {
  type Approval,
  describeApproval,
  type Resolved,
  resolveVersion,
  reviewerOf,
  type Version,
} from "@skillplane/catalogue";
import {
  CURRENT,
  exactReference,
  orRefuse,
  type ReviewedVersion,
  type SkillEvent,
} from "@skillplane/contracts";
import type { Caller, Decision, Handlers, Platform } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import { approve, reject } from "./rules.ts";

export function approvalHandlers(
  { tokens }: Platform,
  skills: Skills,
): Handlers<"approveVersion" | "rejectVersion"> {
  async function review(
    caller: Caller,
    { name, number }: { name: string; number: number },
    rule: (resolved: Resolved) => Decision<SkillEvent>,
  ): Promise<ReviewedVersion> {
    const changed = await skills.changeExisting(caller, name, (skill) => {
      const version = orRefuse(resolveVersion(skill, String(number)));
      return { proposal: rule({ skill, version }) };
    });

    const { versions, labels } = changed.state;
    const { gated, approval } = versions[number - 1] as Version;
    return {
      ref: exactReference(name, number),
      gated,
      current: labels.get(CURRENT) === number,
      approval: describeApproval(approval as Approval),
      position: changed.skill.position,
    };
  }

  return {
    approveVersion: (target, caller) =>
      review(caller, target, (resolved) => approve(reviewerOf(caller, tokens), resolved)),

    rejectVersion: ({ reason, ...target }, caller) =>
      review(caller, target, (resolved) => reject(resolved, reason)),
  };
}
