import { resolveEvenIfPurged } from "@skillplane/catalogue";
import { exactReference, matchesOwnership, orRefuse } from "@skillplane/contracts";
import type { Handlers, Platform } from "@skillplane/service-kit";
import type { CurrentTables } from "../executions/look-ups.ts";
import type { Skills } from "../skills/skills.ts";
import { compare } from "./comparison.ts";
import { readRollups, sumBy } from "./daily-rollups.ts";
import type { Rollup } from "./rollup.ts";
import { summarise } from "./summary.ts";

export function qualityHandlers(
  { selectionCounts }: Platform,
  tables: CurrentTables,
  skills: Skills,
): Handlers<"listSkillStats" | "getSkillStats" | "compareQuality"> {
  async function sideOf(tenant: string, ref: string, days: number): Promise<[string, Rollup]> {
    const catalogue = await skills.catalogue(tenant);
    const { skill, version } = orRefuse(resolveEvenIfPurged(catalogue.skills, ref));
    const rows = await readRollups(await tables(), { tenant, skill: skill.name, days });
    const rollup = sumBy(rows, (row) => row.number).get(version.number) ?? {};
    return [exactReference(skill.name, version.number), rollup];
  }

  return {
    listSkillStats: async ({ days, ...filter }, { tenant }) => {
      const catalogue = await skills.catalogue(tenant);
      const isWanted = (name: string): boolean =>
        matchesOwnership(catalogue.skills.get(name) ?? {}, filter);
      const { counts: allCounts } = await selectionCounts.list(tenant);
      const counts = allCounts.filter(({ name }) => isWanted(name));
      const allRows = await readRollups(await tables(), { tenant, days });
      const rows = allRows.filter(({ skill }) => isWanted(skill));

      const selections = new Map<string, number>();
      const offers = new Map<string, number>();
      for (const count of counts) {
        offers.set(count.name, count.offers + (offers.get(count.name) ?? 0));
        selections.set(count.name, count.selections + (selections.get(count.name) ?? 0));
      }
      const bySkill = sumBy(rows, (row) => row.skill);
      const inUse = [...new Set([...selections.keys(), ...bySkill.keys()])].sort();
      return {
        skills: inUse.map((name) => ({
          name,
          selections: selections.get(name) ?? 0,
          offers: offers.get(name) ?? 0,
          ...summarise(bySkill.get(name)),
        })),
        neverSelected: [...catalogue.skills.values()]
          .filter(({ name, archived }) => !archived && !selections.get(name) && isWanted(name))
          .map(({ name }) => name)
          .sort(),
        daily: [...sumBy(rows, (row) => row.day)].map(([day, sum]) => ({ day, ...summarise(sum) })),
      };
    },

    getSkillStats: async ({ name, days }, { tenant }) => {
      const skill = await skills.named(tenant, name);
      const { counts } = await selectionCounts.list(tenant, name);
      const rows = await readRollups(await tables(), { tenant, skill: name, days });

      const counted = new Map(counts.map((count) => [count.number, count]));
      const byVersion = sumBy(rows, (row) => row.number);
      return {
        name,
        versions: skill.versions.toReversed().map(({ number, semver }) => ({
          number,
          semver,
          selections: counted.get(number)?.selections ?? 0,
          offers: counted.get(number)?.offers ?? 0,
          ...summarise(byVersion.get(number)),
        })),
        daily: rows.map(({ day, number, tally }) => ({ day, number, ...summarise(tally) })),
      };
    },

    compareQuality: async (input, { tenant }) => {
      const [[base, baseRollup], [candidate, candidateRollup]] = await Promise.all([
        sideOf(tenant, input.base, input.days),
        sideOf(tenant, input.candidate, input.days),
      ]);
      return { base, candidate, measures: compare(baseRollup, candidateRollup) };
    },
  };
}
