import { Problem, parseReference, type SkillInfo, type VersionInfo } from "@skillplane/contracts";
import compareSemver from "semver/functions/compare.js";
import satisfiesRange from "semver/functions/satisfies.js";
import { describeNeed, type Need } from "./dependency-graph.ts";
import type { Registry } from "./registry.ts";

/** The version to install, or why there is none. */
export type Choice =
  | {
      status: "resolved";
      skill: SkillInfo;
      /** Why it is not the version that the person's own reference leads to. */
      detail?: string | undefined;
    }
  | { status: "archived" | "unavailable" | "conflict"; detail: string };

type Version = Pick<VersionInfo, "semver" | "digest">;

/** The one version of a skill that meets all needs. What the earlier needs lead to is preferred. */
export async function chooseVersion(
  registry: Registry,
  name: string,
  needs: readonly Need[],
): Promise<Choice> {
  const requested: SkillInfo[] = [];
  for (const { ref } of needs.filter(({ by }) => by === undefined)) {
    const found = await registry.find(ref);
    if (found instanceof Problem) return { status: "unavailable", detail: found.message };
    requested.push(found);
  }

  const found = await Promise.all(needs.map(({ ref }) => registry.find(ref)));
  const reached = found.flatMap((each) => (each instanceof Problem ? [] : each));
  const any = reached[0] ?? (await registry.find(name));
  if (any instanceof Problem) return { status: "unavailable", detail: any.message };
  if (any.status === "archived") return { status: "archived", detail: `"${name}" is archived.` };

  // Only a person can ask for a version that is not released. A dependency must not bring one in.
  const candidates = [...requested, ...reached.filter(({ version }) => !version.gated)];
  const skill =
    (await firstMeeting(registry, needs, candidates)) ?? (await highest(registry, name, needs));
  if (!skill) return { status: "conflict", detail: describeConflict(name, needs, reached) };

  const [wanted] = requested;
  if (!wanted || wanted.version.digest === skill.version.digest) {
    return { status: "resolved", skill };
  }
  const unmet = (await unmetBy(registry, needs, wanted.version)).map(describeNeed).join(", and ");
  const detail = `${name} is held at ${skill.version.semver} in place of ${wanted.version.semver}, since ${unmet}.`;
  return { status: "resolved", skill, detail };
}

/** As in selection, any version will do for a bare name. */
export async function unmetBy(
  registry: Registry,
  needs: readonly Need[],
  version: Version,
): Promise<Need[]> {
  async function isMet({ ref }: Need): Promise<boolean> {
    const reference = parseReference(ref);
    if (reference instanceof Problem) return false;
    const selector = reference.version;
    if (selector === undefined) return true;
    if (selector.kind === "range") return satisfiesRange(version.semver, selector.range);
    const found = await registry.find(ref);
    return !(found instanceof Problem) && found.version.digest === version.digest;
  }

  const unmet: Need[] = [];
  for (const need of needs) if (!(await isMet(need))) unmet.push(need);
  return unmet;
}

async function firstMeeting<Candidate extends { version: Version }>(
  registry: Registry,
  needs: readonly Need[],
  candidates: readonly Candidate[],
): Promise<Candidate | undefined> {
  for (const candidate of new Set(candidates)) {
    if ((await unmetBy(registry, needs, candidate.version)).length === 0) return candidate;
  }
  return undefined;
}

/** Ranges can overlap below the highest version of each. */
async function highest(
  registry: Registry,
  name: string,
  needs: readonly Need[],
): Promise<SkillInfo | undefined> {
  const candidates = (await registry.versions(name))
    .filter(({ gated, leftBehind, purged }) => !gated && !leftBehind && !purged)
    .sort((a, b) => compareSemver(b.semver, a.semver))
    .map((version) => ({ version }));
  const best = await firstMeeting(registry, needs, candidates);
  const skill = best && (await registry.find(`${name}@${best.version.number}`));
  return skill instanceof Problem ? undefined : skill;
}

function describeConflict(name: string, needs: readonly Need[], reached: SkillInfo[]): string {
  const gated = reached.find(({ version }) => version.whyGated);
  const note = gated ? ` ${gated.ref} ${gated.version.whyGated}.` : "";
  return `No version of "${name}" fits: ${needs.map(describeNeed).join(", and ")}.${note}`;
}
