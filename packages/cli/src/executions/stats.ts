import type { Client } from "@skillplane/client";
import {
  type ComparedMeasure,
  exactReference,
  orRefuse,
  parseReference,
  type Quality,
  type SkillFilter,
  type Usage,
} from "@skillplane/contracts";
import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { count, paragraphs, print, wholeNumber } from "../terminal/output.ts";
import { sourceFilterOption, teamFilterOption } from "../terminal/ownership-options.ts";
import { table } from "../terminal/table.ts";
import { amount, duration, percent } from "./format.ts";

const COLUMNS = [
  "SELECTED",
  "OFFERED",
  "MODEL LOADS",
  "MISSES",
  "RUNS",
  "SUCCESS",
  "VALID",
  "P50",
  "P95",
  "P99",
  "TOKENS",
  "SCORES",
];
const UNSELECTED_SHOWN = 50;

type QualityComparison = Awaited<ReturnType<Client["compareQuality"]>>;

export function addStats(program: Command): void {
  program
    .command("stats")
    .description("show how skills, or the versions of one, did when they ran")
    .argument("[ref]", "a skill; its two newest versions that ran are compared")
    .option("--against <ref>", "only compare the given version with this one")
    .option("--days <days>", "UTC days to cover, today included", wholeNumber, 30)
    .addOption(teamFilterOption())
    .addOption(sourceFilterOption())
    .action(async (ref, { days, against, ...filter }, command) => {
      if (ref && Object.keys(filter).length > 0) {
        command.error("error: --team and --source filter the list of all skills, so name no skill");
      }
      if (against && !ref) command.error("error: --against needs a version to compare");
      const client = connect();
      if (!ref) return showAll(client, days, filter);
      if (!against) return showSkill(client, ref, days);
      const comparison = await client.compareQuality({ base: against, candidate: ref, days });
      print(comparison, () => describeComparison(comparison));
    });
}

async function showAll(client: Client, days: number, filter: SkillFilter): Promise<void> {
  const stats = await client.listSkillStats({ days, ...filter });
  const { skills, neverSelected } = stats;
  const rows = skills.map((skill) => [skill.name, ...cells(skill)]);
  const more = neverSelected.length - UNSELECTED_SHOWN;
  print(stats, () =>
    paragraphs(
      rows.length > 0 ? table(["SKILL", ...COLUMNS], rows) : "No skill was selected or run yet.",
      rows.length > 0 && period(days),
      neverSelected.length > 0 &&
        `Never selected: ${neverSelected.slice(0, UNSELECTED_SHOWN).join(", ")}`,
      more > 0 && `${more} more were never selected; --json lists them.`,
    ),
  );
}

async function showSkill(client: Client, ref: string, days: number): Promise<void> {
  const stats = await client.getSkillStats({ name: orRefuse(parseReference(ref)).name, days });
  const [candidate, base] = stats.versions
    .filter(({ executions }) => executions > 0)
    .map(({ number }) => exactReference(stats.name, number));
  const comparison =
    base && candidate ? await client.compareQuality({ base, candidate, days }) : undefined;
  const rows = stats.versions.map((version) => [version.number, version.semver, ...cells(version)]);
  print({ ...stats, comparison }, () =>
    paragraphs(
      table(["#", "VERSION", ...COLUMNS], rows),
      period(days),
      comparison && describeComparison(comparison),
    ),
  );
}

function period(days: number): string {
  return `Runs are of the last ${count(days, "day")}, and the counts before them of all time.`;
}

function cells(quality: Quality & Usage): (string | number)[] {
  const { latencyMs, scores } = quality;
  return [
    quality.selections,
    quality.offers,
    quality.loads,
    quality.misses,
    quality.executions,
    percent(quality.successRate),
    percent(quality.validationRate),
    ...[latencyMs.p50, latencyMs.p95, latencyMs.p99].map(duration),
    amount(quality.tokens.mean),
    scores.map(({ name, mean }) => `${name} ${amount(mean)}`).join(", "),
  ];
}

function describeComparison({ base, candidate, measures }: QualityComparison): string {
  const header = ["MEASURE", base, candidate, "DIFFERENCE (99% INTERVAL)", "VERDICT"];
  return table(header, measures.map(comparisonCells));
}

function comparisonCells(compared: ComparedMeasure): string[] {
  const { measure, base, candidate, difference, interval, verdict } = compared;
  const format = formatOf(measure);
  const range = interval ? `${format(interval.low)} to ${format(interval.high)}` : "too few runs";
  return [
    measure,
    ...[base, candidate].map(({ value, samples }) => `${format(value)} (n=${samples})`),
    `${format(difference)} (${range})`,
    verdict,
  ];
}

function formatOf(measure: string): (value: number | null) => string {
  if (measure === "successRate" || measure === "validationRate") return percent;
  return measure === "latencyMs" ? duration : amount;
}
