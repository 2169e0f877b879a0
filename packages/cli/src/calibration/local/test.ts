import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Comparison, Scenario } from "@skillplane/contracts";
import {
  compareCatalogues,
  findOverlaps,
  type LoadedSkill,
  localSource,
  planComparison,
  runScenarios,
} from "@skillplane/selector";
import { findTreeFiles, scenarioOf } from "@skillplane/skill-format";
import { type Scoring, scoringForOverlaps, scoringForVerdicts } from "../../encoder/scoring.ts";
import { warn } from "../../terminal/output.ts";
import type { TreeOptions } from "../../transfer/tree-options.ts";
import { type CheckOptions, type TestReport, testReport } from "../reports/test-report.ts";
import { readBase } from "./base.ts";
import { type Repository, readRepository, skillIn } from "./repository.ts";
import { successorsOf } from "./successors.ts";
import { suiteOf } from "./suite.ts";
import { unreadTestsIn } from "./unread-tests.ts";

interface Options extends CheckOptions, TreeOptions {
  base?: string;
  scenarios?: string;
  /** The skill of the rows of `scenarios` that name none. */
  name?: string | undefined;
}

export async function testLocally(dir: string, options: Options): Promise<TestReport> {
  const { base, allowRemoved, failOnAlsoFires } = options;
  const repository = await readRepository(dir, options);
  const skill = options.name === undefined ? undefined : skillIn(repository, options.name).name;
  const today = { ...repository, scenarios: await suiteOf(repository, options.scenarios, skill) };
  if (today.scenarios.length === 0) await warnOfTestsBeside(dir);
  const isUntested = today.scenarios.length + today.problems.length === 0;
  const unread = await unreadTestsIn(repository, { isUntested, given: options.scenarios });
  if (!isUntested) warn(...unread);
  const problems = isUntested ? unread : today.problems;
  const tested =
    base === undefined
      ? await runAlone(today)
      : await compare(await readBase(dir, base, options), today, allowRemoved);
  return testReport({ ...tested, allowRemoved, failOnAlsoFires, problems, dir });
}

/** Many repositories keep `evals/` beside `skills/`, and nothing outside `dir` is read unasked. */
async function warnOfTestsBeside(dir: string): Promise<void> {
  const parent = join(dir, "..");
  const [file] = await findTreeFiles(parent, [""]).catch(() => []);
  if (!file) return;
  const fix = `To run it, use --scenarios, or --dir ${parent}`;
  warn(`${join(parent, file.path)} may hold scenarios, but is outside ${dir}. ${fix}`);
}

async function runAlone({
  skills,
  scenarios,
}: Repository): Promise<Pick<TestReport, "scorer" | "results" | "overlaps">> {
  const { vectors, scorer } = await scoringFor(skills, scenarios);
  return {
    scorer,
    results: runScenarios(localSource(skills, vectors), scenarios),
    overlaps: scenarios.length === 0 ? findOverlaps(skills, vectors) : undefined,
  };
}

async function compare(
  base: Repository,
  today: Repository,
  allowRemoved: boolean | undefined,
): Promise<Comparison> {
  const plan = planComparison(
    {
      before: base.scenarios,
      after: today.scenarios,
      successors: successorsOf(base, today),
      changed: changedSkills(base, today),
      allowRemoved,
    },
    scenarioOf,
  );
  const { vectors, scorer } = await scoringFor([...today.skills, ...base.skills], plan.scenarios);
  const comparison = compareCatalogues(plan, localSource(base.skills, vectors), () => ({
    source: localSource(today.skills, vectors),
    skills: today.skills,
  }));
  return { scorer, ...comparison };
}

function changedSkills(base: Repository, today: Repository): Set<string> {
  const earlier = new Map(base.skills.map((skill) => [skill.name, skill]));
  const changed = today.skills.filter(
    (skill) => !isDeepStrictEqual(skill, earlier.get(skill.name)),
  );
  return new Set(changed.map(({ name }) => name));
}

/** With no message to select for, only the overlaps need vectors, and those are just advice. */
function scoringFor(
  skills: readonly LoadedSkill[],
  scenarios: readonly Scenario[],
): Promise<Scoring> {
  return scenarios.length === 0
    ? scoringForOverlaps(skills)
    : scoringForVerdicts(skills, scenarios);
}
