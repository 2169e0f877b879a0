import { describeOwnership, resolveEvenIfPurged } from "@skillplane/catalogue";
import { exactReference, matchesOwnership, NO_USAGE, orRefuse } from "@skillplane/contracts";
import { type Handlers, type Platform, pageFrom } from "@skillplane/service-kit";
import type { CurrentTables } from "../executions/look-ups.ts";
import type { Skills } from "../skills/skills.ts";
import { compare } from "./comparison.ts";
import { readRollups, sumBy } from "./daily-rollups.ts";
import type { Rollup } from "./rollup.ts";
import { summarise } from "./summary.ts";
import { neverSelected, usageByName } from "./usage.ts";

export function qualityHandlers(
  { selectionCounts }: Platform,
  tables: CurrentTables,
  skills: Skills,
): Handlers<"listSkillStats" | "listUnusedSkills" | "getSkillStats" | "compareQuality"> {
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

      const usage = usageByName(counts);
      const bySkill = sumBy(rows, (row) => row.skill);
      const inUse = [...new Set([...usage.keys(), ...bySkill.keys()])].sort();
      return {
        skills: inUse.map((name) => ({
          name,
          ...(usage.get(name) ?? NO_USAGE),
          ...summarise(bySkill.get(name)),
        })),
        neverSelected: neverSelected(catalogue, usage)
          .map(({ name }) => name)
          .filter(isWanted)
          .sort(),
        daily: [...sumBy(rows, (row) => row.day)].map(([day, sum]) => ({ day, ...summarise(sum) })),
      };
    },

    listUnusedSkills: async ({ limit, cursor, ...filter }, { tenant }) => {
      const usage = usageByName((await selectionCounts.list(tenant)).counts);
      const unused = neverSelected(await skills.catalogue(tenant), usage).filter(
        (skill) => !usage.get(skill.name)?.loads && matchesOwnership(skill, filter),
      );
      // A catalogue keeps its skills in the order of their creation.
      const { items, nextCursor } = pageFrom(unused, { limit, cursor });
      return {
        skills: items.map((skill) => ({
          ...describeOwnership(skill),
          createdAt: skill.createdAt,
          ...(usage.get(skill.name) ?? NO_USAGE),
        })),
        total: unused.length,
        hasTraffic: usage.size > 0,
        nextCursor,
      };
    },

    getSkillStats: async ({ name, days }, { tenant }) => {
      const skill = await skills.named(tenant, name);
      const { counts } = await selectionCounts.list(tenant, name);
      const rows = await readRollups(await tables(), { tenant, skill: name, days });

      const usage = new Map(
        counts.map(({ name, number, lastSelectedAt, ...rest }) => [number, rest]),
      );
      const byVersion = sumBy(rows, (row) => row.number);
      return {
        name,
        versions: skill.versions.toReversed().map(({ number, semver }) => ({
          number,
          semver,
          ...(usage.get(number) ?? NO_USAGE),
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
