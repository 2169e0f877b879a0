import { nameIn } from "@skillplane/skill-format";
import { type Choice, chooseVersion, unmetBy } from "./choose-version.ts";
import { collectNeeds, describeNeed, type Need, requestsIn } from "./dependency-graph.ts";
import type { Lock } from "./lock-file.ts";
import type { Registry } from "./registry.ts";

/** A skill that is not `resolved` stays as the lock file has it, if it is there. */
type Decision = Choice | { status: "locked"; detail?: undefined };

export type Resolution = Decision & { needs: Need[] };

/**
 * Gives one version to each of these skills and to all that they depend on. A locked dependency
 * moves only if it must, and the lock file's other skills keep what they need. With no references,
 * every locked reference is resolved again.
 *
 * It never goes back to an older version of a skill to settle a conflict among its dependencies.
 */
export async function resolve(
  registry: Registry,
  lock: Lock,
  refs: readonly string[],
  { deps = true } = {},
): Promise<Map<string, Resolution>> {
  const isUpdate = refs.length === 0;
  const roots = isUpdate ? requestsIn(lock) : refs.map((ref) => ({ ref }));
  const named = new Set(roots.map(({ ref }) => nameIn(ref)));
  const otherRequests = requestsIn(lock).filter(({ ref }) => !named.has(nameIn(ref)));
  const decisions = new Map<string, Decision>();

  async function decide(name: string, needs: Need[], lockedNeeds: Need[] = []): Promise<Decision> {
    const locked = lock.get(name);
    if (locked && !isUpdate && !named.has(name)) {
      const version = { semver: locked.semver, digest: locked.digest.replace("sha256:", "") };
      if ((await unmetBy(registry, needs, version)).length === 0) return { status: "locked" };
    }
    return chooseVersion(registry, name, [...needs, ...lockedNeeds]);
  }

  async function dependenciesOf(name: string, first: Need): Promise<string[]> {
    const decision = decisions.get(name) ?? (await decide(name, [first]));
    decisions.set(name, decision);
    if (!deps) return [];
    if (decision.status === "resolved") return decision.skill.dependsOn;
    return lock.get(name)?.dependsOn ?? [];
  }

  // Another version has other dependencies, so each change starts the walk again.
  const tried = new Set<string>();
  for (;;) {
    const reached = await collectNeeds(roots, dependenciesOf);
    const lockedNeeds = await collectNeeds(deps ? otherRequests : [], (name) =>
      reached.has(name) ? [] : (lock.get(name)?.dependsOn ?? []),
    );
    const resolutions = new Map<string, Resolution>();
    for (const [name, needs] of reached) {
      const others = lockedNeeds.get(name) ?? [];
      const decision = await decide(name, needs, others);
      resolutions.set(name, { ...decision, needs: [...needs, ...others] });
    }

    const changed = [...resolutions].find(
      ([name, resolution]) => outcomeOf(resolution) !== outcomeOf(decisions.get(name)),
    );
    if (!changed) return resolutions;
    const [name, resolution] = changed;
    const state = [...decisions.values()].map(outcomeOf).join();
    if (tried.has(state)) return resolutions.set(name, unsettled(name, resolution.needs));
    tried.add(state);
    decisions.set(name, resolution);
  }
}

function outcomeOf(decision: Decision | undefined): string | undefined {
  return decision?.status === "resolved" ? decision.skill.ref : decision?.status;
}

function unsettled(name: string, needs: Need[]): Resolution {
  const last = needs.map(describeNeed).join(", and ");
  const detail = `No version of "${name}" fits: each leads through its dependencies to another. In the end, ${last}.`;
  return { status: "conflict", detail, needs };
}
