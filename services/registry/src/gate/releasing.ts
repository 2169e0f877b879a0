import type { Catalogue } from "@skillplane/catalogue";
import {
  IMPACT_CATEGORY,
  type ImpactEvent,
  type Recorded,
  SCENARIOS_CATEGORY,
  type ScenarioEvent,
} from "@skillplane/contracts";
import type { Follower } from "@skillplane/event-store";
import { type Actor, type Events, retryOnConflict, systemActor } from "@skillplane/service-kit";
import pLimit from "p-limit";
import type { Skills } from "../skills/skills.ts";
import { releasePassed, waitsOnlyForCheck } from "./rules.ts";
import type { ValidChecks } from "./valid-checks.ts";

type Check = Recorded<ImpactEvent>;

/** Releases that run together share a commit, which speeds up those of a bulk import. */
const RELEASES_AT_ONCE = 32;

/**
 * Releases the versions that pass an impact check. Every replica reads every check, from the
 * first one after each start: a release is decided on the skill's stream, so it happens once.
 */
export function releaseOnPassingChecks(
  events: Events,
  skills: Skills,
  checks: ValidChecks,
): Follower {
  const scenarios = events.follow<ScenarioEvent>({
    name: "registry.scenarios",
    categories: [SCENARIOS_CATEGORY],
    apply: (page) => {
      for (const event of page) checks.observe(event);
    },
  });
  const catchUp = (): Promise<unknown> =>
    Promise.all([skills.follower.catchUp(), scenarios.catchUp()]);
  const isValid = ({ data, metadata }: Check): boolean => checks.mayRelease(metadata.tenant, data);

  async function release(check: Check, name: string, numbers: number[]): Promise<void> {
    await retryOnConflict(() =>
      skills.changeExisting(actorOf(check), name, async (skill) => {
        await catchUp();
        return { proposal: isValid(check) ? releasePassed(skill, numbers, check.data.id) : [] };
      }),
    );
  }

  return events.follow<ImpactEvent>({
    name: "registry.releases",
    categories: [IMPACT_CATEGORY],
    apply: async (page) => {
      await catchUp();
      for (const check of page) {
        if (check.type !== "ImpactChecked" || !isValid(check)) continue;
        const waiting = passedAndGated(check, await skills.catalogue(check.metadata.tenant));
        await pLimit(RELEASES_AT_ONCE).map(waiting, (passed) => release(check, ...passed));
      }
    },
  });
}

/** Version numbers by skill. */
function passedAndGated({ data }: Check, { skills }: Catalogue): Map<string, number[]> {
  const waiting = new Map<string, number[]>();
  for (const { name, number, passed } of data.versions) {
    const version = skills.get(name)?.versions[number - 1];
    if (!passed || !version || !waitsOnlyForCheck(version)) continue;
    waiting.set(name, [...(waiting.get(name) ?? []), number]);
  }
  return waiting;
}

/** A release is recorded under the name and the trace of the check. */
function actorOf({ metadata: { tenant, actor, traceparent } }: Check): Actor {
  const system = systemActor(tenant);
  return { ...system, name: actor, trace: traceparent ? { traceparent } : system.trace };
}
