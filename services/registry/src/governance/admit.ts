import {
  type Finding,
  findingsFrom,
  type Policy,
  Problem,
  unauthorised,
  type VersionFields,
  type VersionRecord,
} from "@skillplane/contracts";
import { checkTextOnly } from "@skillplane/skill-format";

const NAMED_PER_REASON = 5;

/** Why a policy refuses a new version, with every reason at once, or undefined if it does not. */
export function policyRefusal(
  policy: Policy,
  version: VersionRecord & { name: string },
): Problem | undefined {
  const { name, fields, files, statedDetails } = version;
  const { tools, permissions } = unauthorised(policy, {
    tools: toolsOf(fields),
    permissions: fields.permissions ?? [],
  });
  const profile = { entries: files, findings: version.findings, details: statedDetails };
  const findings = [
    ...(policy.textOnly ? checkTextOnly(profile) : []),
    ...(policy.refuseFindings ? findingsFrom(policy.refuseFindings, version.findings) : []),
  ];
  const reasons = [
    ...firstFew(tools.map((tool) => `The tool "${tool}" is not authorised.`)),
    ...firstFew(permissions.map((each) => `The permission "${each}" is not authorised.`)),
    ...firstFew(findings.map(describeFinding)),
  ];
  if (reasons.length === 0) return undefined;
  return new Problem(
    "policy_refused",
    `The tenant's policy refuses "${name}". ${reasons.join(" ")} Change the skill, or ask an admin to change the policy.`,
    { name, tools, permissions, findings },
  );
}

export function toolsOf({ allowedTools, requiredTools, optionalTools }: VersionFields): string[] {
  return [...allowedTools, ...requiredTools, ...optionalTools];
}

function describeFinding({ file, line, message, rule }: Finding): string {
  return `${file}${line === undefined ? "" : `:${line}`} [${rule}]: ${message}`;
}

function firstFew(reasons: string[]): string[] {
  const more = reasons.length - NAMED_PER_REASON;
  return more > 0 ? [...reasons.slice(0, NAMED_PER_REASON), `(And ${more} more.)`] : reasons;
}
