import {
  Problem,
  parseInput,
  parseJson,
  type Scenario,
  scenarioInput,
  skillName,
} from "@skillplane/contracts";
import { quote } from "../text.ts";
import { scenarioOf } from "./identity.ts";
import type { Cells } from "./row.ts";

/** A row's scenarios: one, or one for each skill that it lists as expected or forbidden. */
export function scenariosOfRow(cells: Cells, defaultSkill: string | undefined): Scenario[] {
  const modelLabelled =
    isFilled(cells.modelLabelled) && flag(cells.modelLabelled, "model_labelled");
  const make = (skill: unknown, input: object): Scenario =>
    scenarioOf(nameOf(skill), parseInput(scenarioInput, { ...input, modelLabelled }));
  const own = isFilled(cells.skill) ? cells.skill : defaultSkill;

  if (isFilled(cells.variables) && !isFilled(cells.shouldSelect)) {
    const { expected } = cells;
    return [make(own, { kind: "render", variables: variablesOf(cells.variables), expected })];
  }
  if (!isFilled(cells.message)) throw refusal("there is no query. Write the message there.");
  return labelsOf(cells, own).map(([skill, shouldSelect]) =>
    make(skill, { kind: "selection", message: cells.message, shouldSelect }),
  );
}

function labelsOf(cells: Cells, own: unknown): [skill: unknown, shouldSelect: boolean][] {
  if ("shouldSelect" in cells) return [[own, flag(cells.shouldSelect, "should_trigger")]];
  const { expected, forbidden } = cells;
  if (!Array.isArray(expected) && !Array.isArray(forbidden)) {
    throw refusal("there is no should_trigger. Add it, as true or false.");
  }
  const labelled = (names: unknown, label: boolean): [unknown, boolean][] =>
    [names ?? []].flat().map((name) => [name, label]);
  const labels = [...labelled(expected, true), ...labelled(forbidden, false)];
  return labels.length > 0 ? labels : [[own, false]];
}

function flag(value: unknown, column: string): boolean {
  const written = (typeof value === "string" ? value : JSON.stringify(value ?? null)).trim();
  if (/^(true|t|yes|y|1|1\.0)$/i.test(written)) return true;
  if (/^(false|f|no|n|0|0\.0)$/i.test(written)) return false;
  throw refusal(`${column} is ${quote(written)}. Write true or false.`);
}

function nameOf(skill: unknown): string {
  if (skill === undefined) throw refusal("no skill is named. Add a skill column, or name one.");
  return parseInput(skillName, skill);
}

/** A CSV cell holds them as JSON. */
function variablesOf(cell: unknown): unknown {
  if (typeof cell !== "string") return cell;
  try {
    return parseJson(Buffer.from(cell));
  } catch {
    throw refusal('variables is not JSON. Write it like {"name": "value"}.');
  }
}

function isFilled(cell: unknown): boolean {
  return (cell ?? "") !== "";
}

function refusal(message: string): Problem {
  return new Problem("invalid_input", message);
}
