import { latestVersion } from "@skillplane/catalogue";
import { isProblem, operations, Problem, type SkillChange } from "@skillplane/contracts";
import type { Caller, Platform } from "@skillplane/service-kit";
import { activeSkill, versionOf } from "../lookup.ts";
import type { TenantState } from "../tenants.ts";
import type { Job } from "./job.ts";

/**
 * Has the registry make the versions. No transaction spans skills, so all are checked first, and
 * applying again after an interruption makes only those that are missing.
 */
export async function applyChanges(
  platform: Platform,
  caller: Caller,
  tenant: TenantState,
  { id, round }: Job,
  changes: readonly SkillChange[],
): Promise<{ name: string; number: number }[]> {
  const edits = changes.map(({ skill: name, from, after }) => {
    const skill = activeSkill(tenant, name);
    const baseVersion = versionOf(tenant, from).version.number;
    const made = skill.versions.slice(baseVersion).find(({ job }) => job === id);
    if (!made && latestVersion(skill).number !== baseVersion) throw outdated(from);
    const number = made?.number ?? skill.versions.length + 1;
    return { from, number, edit: { name, baseVersion, job: id, ...after } };
  });

  const options = { idempotencyKey: `job/${id}/${round}` };
  for (const [index, { from, edit }] of edits.entries()) {
    // The candidate was measured as a whole, so its versions share one impact check.
    const input = { ...edit, moreToCome: index < edits.length - 1 };
    await platform.call(operations.reviseSkill, input, caller, options).catch((error: unknown) => {
      throw isProblem(error, "stale") ? outdated(from) : error;
    });
  }
  return edits.map(({ edit, number }) => ({ name: edit.name, number }));
}

function outdated(from: string): Problem {
  const detail = `The candidate was made from ${from}, which is no longer the newest version. Calibrate again.`;
  return new Problem("stale_candidate", detail);
}
