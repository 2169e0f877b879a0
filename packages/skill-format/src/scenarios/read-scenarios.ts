import {
  catchRefusal,
  isProblem,
  limits,
  type Naming,
  Problem,
  type Scenario,
} from "@skillplane/contracts";
import { tooLarge } from "../files/sizes.ts";
import type { SkillFile } from "../files/skill-file.ts";
import { decodeText, quote, toLf } from "../text.ts";
import { csvRows } from "./csv-rows.ts";
import { scenariosOfRow } from "./from-row.ts";
import { scenarioOf } from "./identity.ts";
import { jsonRows } from "./json-rows.ts";
import { isScenarioRow, type Row } from "./row.ts";

type File = Pick<SkillFile, "path" | "bytes">;

const IN_EVALS = /^(?:tests?\/)?evals\/.*\.(?:json|jsonl|ndjson|csv|tsv)$/is;
/** Deeper folders also hold the inputs of output tests, which may be broken on purpose. */
const DIRECTLY_IN_EVALS = /evals\/[^/]*$/i;

/** A file of scenarios in JSON, JSON Lines or CSV. Rows that name no skill are `skill`'s. */
export function readScenarios(file: File, skill?: string): Scenario[] {
  const rows = rowsOf(file);
  if (rows.length === 0) {
    const fix = "Give each one a query and a should_trigger, as JSON keys or CSV columns.";
    throw new Problem("invalid_input", `${file.path} holds no scenarios. ${fix}`);
  }
  return scenariosOf(file.path, rows, skill);
}

export interface PackageScenarios {
  scenarios: Scenario[];
  /** One for each file that could not be read. */
  problems: string[];
}

/** Whether a file of a skill is one that may hold scenarios. */
export function isScenarioFile(path: string): boolean {
  return IN_EVALS.test(path);
}

/**
 * The scenarios in a skill's `evals/` folder. Files of another shape are passed over. With a
 * `naming`, they may call the skill by its written name.
 */
export function readPackageScenarios(
  files: readonly File[],
  skill: string,
  naming?: Naming,
): PackageScenarios {
  const byId = new Map<string, Scenario>();
  const problems: string[] = [];
  for (const file of files.filter(({ path }) => isScenarioFile(path))) {
    let rows: Row[] = [];
    try {
      const all = rowsOf(file);
      if (!all.some(({ cells }) => isScenarioRow(cells))) continue;
      // Any other row without a label is a mistake, which must not go untested in silence.
      rows = all.filter(({ cells }) => isScenarioRow(cells) || !("outputTest" in cells));
      const scenarios = ownScenarios(file.path, rows, skill, naming);
      at(file.path, () => addAll(byId, scenarios));
    } catch (error) {
      if (!isProblem(error)) throw error;
      if (rows.length > 0 || DIRECTLY_IN_EVALS.test(file.path)) problems.push(error.message);
    }
  }
  return { scenarios: [...byId.values()], problems };
}

function ownScenarios(path: string, rows: Row[], skill: string, naming?: Naming): Scenario[] {
  const scenarios = scenariosOf(path, rows, skill).map((scenario) =>
    scenario.skill === naming?.writtenName ? scenarioOf(skill, scenario) : scenario,
  );
  const foreign = scenarios.find((scenario) => scenario.skill !== skill);
  if (!foreign) return scenarios;
  const fix = "Move its rows to that skill's folder, or remove the skill column.";
  throw new Problem("invalid_input", `${path} names another skill, "${foreign.skill}". ${fix}`);
}

function rowsOf({ path, bytes }: File): Row[] {
  if (bytes.length > limits.scenarioFileBytes) {
    throw tooLarge(path, limits.scenarioFileBytes, "Split it.");
  }
  const text = toLf(decodeText(path, bytes)).replace(/^\uFEFF/, "");
  return at(path, () => (isJsonFile(path, text) ? jsonRows(text) : csvRows(text)));
}

export function isJsonFile(path: string, text: string): boolean {
  return !/\.[ct]sv$/i.test(path) && (/json\w?$/i.test(path) || /^\s*[[{]/.test(text));
}

function scenariosOf(path: string, rows: Row[], skill: string | undefined): Scenario[] {
  const byId = new Map<string, Scenario>();
  for (const { location, cells } of rows) {
    at(`${path}, ${location}`, () => addAll(byId, scenariosOfRow(cells, skill)));
  }
  return [...byId.values()];
}

function addAll(byId: Map<string, Scenario>, scenarios: Scenario[]): void {
  for (const scenario of scenarios) checkAgreement(scenario, byId.get(scenario.id));
  for (const scenario of scenarios) byId.set(scenario.id, scenario);
}

function checkAgreement(scenario: Scenario, earlier: Scenario | undefined): void {
  if (scenario.kind !== "selection" || earlier?.kind !== "selection") return;
  if (scenario.shouldSelect === earlier.shouldSelect) return;
  const message = `${quote(scenario.message)} is labelled both true and false. Remove one.`;
  throw new Problem("invalid_input", message);
}

/** Puts the place in front of a refusal's message. */
function at<T>(location: string, read: () => T): T {
  const result = catchRefusal(read);
  if (result instanceof Problem) throw new Problem(result.code, `${location}: ${result.message}`);
  return result;
}
