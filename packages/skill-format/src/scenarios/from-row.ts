import {
  Problem,
  parseInput,
  parseJson,
  type Scenario,
  type SelectionScenario,
  scenarioInput,
  selectionCase,
  skillName,
} from "@skillplane/contracts";
import { quote } from "../text.ts";
import { scenarioOf } from "./identity.ts";
import { type Label, labelOfRow, readFlag } from "./label.ts";
import { isFilled, type Row } from "./row.ts";

export interface RowContext {
  /** The skill of the rows that name none. */
  skill: string | undefined;
  /** The file is in that skill's folder. */
  isOwnFile: boolean;
  isLoose: boolean;
  /** The catalogue's name for a skill as a file writes it, if it is known. */
  find(spelling: string): string | undefined;
}

/** A message that should load no skill at all, apart from the `fair` ones. */
export interface NoSkillMessage extends Pick<SelectionScenario, "message" | "modelLabelled"> {
  fair: string[];
}

export interface RowScenarios {
  /** One, or one for each skill that the row lists as expected or forbidden. */
  stated: Scenario[];
  /** In a skill's own file, a message that is for other skills is not for this one. */
  implied?: Scenario;
  noSkill?: NoSkillMessage;
}

export function scenariosOfRow(row: Row, context: RowContext): RowScenarios {
  const { cells } = row;
  const modelLabelled =
    isFilled(cells.modelLabelled) && readFlag(cells.modelLabelled, "model_labelled");
  const nameOf = (spelling: unknown): string =>
    (isName(spelling) && context.find(spelling)) || parseInput(skillName, spelling);
  const subject = isFilled(cells.skill) ? nameOf(cells.skill) : context.skill;

  const isSelection =
    isFilled(cells.shouldSelect) || (isFilled(cells.message) && !isFilled(cells.expected));
  if (isFilled(cells.variables) && !isSelection) {
    const input = { variables: variablesOf(cells.variables), expected: cells.expected };
    const render = parseInput(scenarioInput, { kind: "render", ...input, modelLabelled });
    return { stated: [scenarioOf(subject ?? refuseUnnamed(), render)] };
  }
  if (!isFilled(cells.message)) throw refusal("there is no query. Write the message there.");

  const label = labelOfRow(row, context.isLoose) ?? refuseUnlabelled(row);
  const { message } = parseInput(selectionCase, {
    kind: "selection",
    message: cells.message,
    shouldSelect: false,
  });
  const says = (skill: string, shouldSelect: boolean): Scenario =>
    scenarioOf(skill, { kind: "selection", message, shouldSelect, modelLabelled });
  const [expected, fair] = [label.expected?.map(nameOf), label.fair.map(nameOf)];
  const forbidden = label.forbidden.map((spelling) => says(nameOf(spelling), false));

  if (label.shouldSelect !== undefined) {
    const skills = flagged(label, expected ?? [], subject, context);
    const stated = [
      ...skills.map((skill) => says(skill, label.shouldSelect === true)),
      ...forbidden,
    ];
    if (stated.length > 0) return { stated };
    if (label.shouldSelect || !expected) refuseUnnamed();
    return { stated, noSkill: { message, modelLabelled, fair } };
  }

  const stated = [...(expected ?? []).map((skill) => says(skill, true)), ...forbidden];
  const isUnwanted = subject && expected && ![...expected, ...fair].includes(subject);
  if (stated.length > 0) {
    return isUnwanted && context.isOwnFile ? { stated, implied: says(subject, false) } : { stated };
  }
  if (subject) return { stated: isUnwanted ? [says(subject, false)] : [] };
  return { stated, noSkill: { message, modelLabelled, fair } };
}

export function isName(spelling: unknown): spelling is string {
  return skillName.safeParse(spelling).success;
}

/** The skills that a row's `should_trigger` is about, where it has an `expected_skill` too. */
function flagged(
  { shouldSelect }: Label,
  expected: string[],
  subject: string | undefined,
  { isOwnFile }: RowContext,
): string[] {
  if (subject === undefined) return expected;
  return shouldSelect && !isOwnFile && expected.length > 0 ? expected : [subject];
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

function refuseUnlabelled({ cells: { unknownLabel } }: Row): never {
  const unread = unknownLabel === undefined ? "" : `, and ${quote(unknownLabel)} is not read`;
  throw refusal(`there is no should_trigger${unread}. Add it, as true or false.`);
}

function refuseUnnamed(): never {
  throw refusal("no skill is named. Add a skill column, or name one.");
}

function refusal(message: string): Problem {
  return new Problem("invalid_input", message);
}
