// Changes to the rows of a scenario file that leave the rest of it as it is.

import { isDeepStrictEqual } from "node:util";
import { catchRefusal, Problem, type Scenario } from "@skillplane/contracts";
import { fileAt, type SkillFile } from "../files/skill-file.ts";
import { decodeText, lineEndOf, quote } from "../text.ts";
import { hasSameLabel } from "./identity.ts";
import type { ReadRow } from "./read-file.ts";
import { ownRows, type ScenarioOwner } from "./read-scenarios.ts";
import { relabellings } from "./relabellings.ts";
import { joinPieces, type Piece, piecesOf } from "./row-texts.ts";

export const EXPECTATIONS_PATH = "evals/expectations.jsonl";

/** Undefined if nothing is left of the file, since an empty one counts as unreadable. */
export function withoutRows(
  file: SkillFile,
  owner: ScenarioOwner,
  ids: ReadonlySet<string>,
): SkillFile | undefined {
  return without(file, rowsWith(file, owner, ids));
}

/** As `withoutRows`, but it throws if a row holds another test too, which would go with it. */
export function withoutScenarios(
  file: SkillFile,
  owner: ScenarioOwner,
  ids: ReadonlySet<string>,
): SkillFile | undefined {
  const rows = rowsWith(file, owner, ids);
  for (const row of rows) checkRemovable(file, row, owner);
  return without(file, rows);
}

/** Rewrites the label in the scenario's row. If changing one word cannot do that, it removes the row. */
export function withLabel(
  file: SkillFile,
  owner: ScenarioOwner,
  scenario: Scenario,
): SkillFile | undefined {
  const isStated = ({ stated }: ReadRow): boolean => stated.some(({ id }) => id === scenario.id);
  // A label that a row only implies yields to a new row, so it can stay.
  const rows = rowsIn(file, owner).filter(isStated);
  const [row] = rows;
  if (!row) return file;
  const pieces = divide(file, [row]);
  const index = pieces.findIndex(({ location }) => location === row.location);
  // The message may hold such words too. Reading the file back shows which one is the label.
  for (const text of relabellings(pieces[index]?.text ?? "", owner)) {
    const edited = { ...file, bytes: Buffer.from(joinPieces(pieces.with(index, { text }))) };
    const after = rowsIn(edited, owner).find(isStated);
    const read = after?.stated.find(({ id }) => id === scenario.id);
    if (!after || !read || !hasSameLabel(read, scenario)) continue;
    if (isDeepStrictEqual(ofOthers(after, owner), ofOthers(row, owner))) return edited;
  }
  for (const each of rows) checkRemovable(file, each, owner);
  return without(file, rows);
}

/** The files with a line for each scenario at the end of `evals/expectations.jsonl`. */
export function withRows(files: SkillFile[], scenarios: readonly Scenario[]): SkillFile[] {
  if (scenarios.length === 0) return files;
  const old = fileAt(files, EXPECTATIONS_PATH);
  return [...files.filter((other) => other !== old), withLines(old, scenarios)];
}

/** `evals/expectations.jsonl`, made if need be, with a line for each scenario at its end. */
export function withLines(old: SkillFile | undefined, scenarios: readonly Scenario[]): SkillFile {
  const text = old ? decodeText(old.path, old.bytes) : "";
  const lineEnd = lineEndOf(text);
  const ended = text === "" || text.endsWith(lineEnd) ? text : text + lineEnd;
  const bytes = Buffer.from(ended + scenarios.map((one) => lineFor(one) + lineEnd).join(""));
  return { path: EXPECTATIONS_PATH, executable: false, ...old, bytes };
}

/** None, if the file cannot be read. */
export function rowsIn(file: SkillFile, owner: ScenarioOwner): ReadRow[] {
  const rows = catchRefusal(() => ownRows(file, owner));
  return rows instanceof Problem ? [] : rows;
}

function lineFor(scenario: Scenario): string {
  const cells =
    scenario.kind === "selection"
      ? { query: scenario.message, should_trigger: scenario.shouldSelect }
      : { variables: scenario.variables, expected: scenario.expected };
  return JSON.stringify({ ...cells, ...(scenario.modelLabelled && { model_labelled: true }) });
}

function rowsWith(file: SkillFile, owner: ScenarioOwner, ids: ReadonlySet<string>): ReadRow[] {
  if (ids.size === 0) return [];
  return rowsIn(file, owner).filter(({ stated, implied }) =>
    [...stated, ...(implied ? [implied] : [])].some(({ id }) => ids.has(id)),
  );
}

function ofOthers({ stated }: ReadRow, { name }: ScenarioOwner): Scenario[] {
  return stated.filter(({ skill }) => skill !== name);
}

function checkRemovable({ path }: SkillFile, row: ReadRow, owner: ScenarioOwner): void {
  const [other] = ofOthers(row, owner);
  if (!other && !("outputTest" in row.cells)) return;
  const rest = other ? `the skill ${quote(other.skill)}` : "an output";
  const message = `${path}, ${row.location}: this row would have to go, but it also tests ${rest}. Change it there.`;
  throw new Problem("invalid_input", message);
}

function without(file: SkillFile, rows: ReadRow[]): SkillFile | undefined {
  if (rows.length === 0) return file;
  const text = joinPieces(divide(file, rows).filter(({ location }) => location === undefined));
  return text.trim() === "" ? undefined : { ...file, bytes: Buffer.from(text) };
}

function divide({ path, bytes }: SkillFile, rows: ReadRow[]): Piece[] {
  const locations = rows.map(({ location }) => location);
  return piecesOf(path, decodeText(path, bytes), locations);
}
