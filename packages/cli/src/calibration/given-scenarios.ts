import { basename, dirname, extname, resolve } from "node:path";
import { Problem, type Scenario, type SelectionScenario } from "@skillplane/contracts";
import {
  distinctScenarios,
  type NoSkillMessage,
  type ReadRow,
  readRows,
  type SkillNames,
  scenarioOf,
} from "@skillplane/skill-format";
import { readGivenFile } from "../terminal/given-file.ts";
import { warn } from "../terminal/output.ts";

/** The tests of a file that is not a skill's own, and so may be about any skill, or about none. */
export interface SharedTests {
  scenarios: Scenario[];
  noSkill: NoSkillMessage[];
}

export const NO_TESTS: SharedTests = { scenarios: [], noSkill: [] };

/** The file of `--scenarios`. Rows that name no skill are `skill`'s. */
export async function readGivenScenarios(
  path: string,
  names: SkillNames,
  skill: string | undefined,
): Promise<SharedTests> {
  const rows = readRows(
    { path, bytes: await readGivenFile(path) },
    {
      place: "given",
      skill,
      likelySkill: skillNamedBy(resolve(path), names) ?? names.onlyOne,
      find: (spelling) => names.find(spelling),
    },
  );
  const { known, missing, notice } = keepKnownSkills(path, testsOf(rows).scenarios, names);
  if (missing) throw new Problem("not_found", missing);
  if (notice) warn(notice);
  return { ...testsOf(rows), scenarios: known };
}

export function testsOf(rows: readonly ReadRow[]): SharedTests {
  return {
    scenarios: distinctScenarios(rows.flatMap(({ stated }) => stated)),
    noSkill: rows.flatMap(({ noSkill }) => noSkill ?? []),
  };
}

/** The skill that a path names: `pdf` in `evals/pdf-triggers.yaml` or `evals/pdf/tests.json`. */
export function skillNamedBy(path: string, names: SkillNames, plugin?: string): string | undefined {
  const stem = basename(path, extname(path));
  const bare = stem.replace(/(?:[-_.](?:triggers?|activation|routing|evals?|tests?|cases))+$/i, "");
  const folders = [dirname(path), dirname(dirname(path))].map((folder) => basename(folder));
  return [stem, bare, ...folders].map((word) => names.find(word, plugin)).find(Boolean);
}

/**
 * Drops the scenarios of skills that the catalogue lacks. `missing` is an error's text, set if a
 * dropped one expects its skill, or if none is left. "Should not select" is harmless to drop.
 */
export function keepKnownSkills(
  path: string,
  scenarios: readonly Scenario[],
  names: SkillNames,
): { known: Scenario[]; missing?: string; notice?: string } {
  const known = scenarios.filter(({ skill }) => names.has(skill));
  const unknown = scenarios.filter(({ skill }) => !names.has(skill));
  if (unknown.length === 0) return { known };
  const listed = [...new Set(unknown.map(({ skill }) => `"${skill}"`))].join(", ");
  const fact = `${path}: there is no skill named ${listed}`;
  const isWanted = unknown.some((one) => one.kind === "render" || one.shouldSelect);
  return {
    known,
    notice: `${fact}, so what the file says of that is not tested.`,
    missing:
      isWanted || known.length === 0 ? `${fact}. Correct the name, or remove its rows.` : undefined,
  };
}

/** Turns a message that needs no skill into a "should not select" scenario of `skill`. */
export function asNegative(
  skill: string,
  { message, modelLabelled }: NoSkillMessage,
): SelectionScenario {
  return scenarioOf(skill, {
    kind: "selection",
    message,
    shouldSelect: false,
    modelLabelled,
  } as const);
}
