// Changes to the rows of a scenario file that leave the rest of it as it is.

import { catchRefusal, type Naming, Problem, type Scenario } from "@skillplane/contracts";
import { fileAt, type SkillFile } from "../files/skill-file.ts";
import { decodeText, lineEndOf } from "../text.ts";
import { EXPECTATIONS_PATH, lineFor } from "./expectation.ts";
import { scenariosOfRow } from "./from-row.ts";
import { hasSameLabel } from "./identity.ts";
import { readPackageScenarios } from "./read-scenarios.ts";
import { isScenarioRow } from "./row.ts";
import { joinPieces, type Piece, piecesOf } from "./row-texts.ts";

/** The skill that the files belong to. Ids are those under this name. */
export interface ScenarioOwner {
  name: string;
  naming?: Naming | undefined;
}

const OPPOSITES = [
  ["true", "false"],
  ["yes", "no"],
  ["t", "f"],
  ["y", "n"],
  ["1", "0"],
];
const FLAG = new RegExp(`\\b(?:${OPPOSITES.flat().join("|")})\\b`, "gi");

/** Undefined if nothing is left of the file, since an empty one counts as unreadable. */
export function withoutRows(
  file: SkillFile,
  owner: ScenarioOwner,
  ids: ReadonlySet<string>,
): SkillFile | undefined {
  if (!scenariosIn(file, owner).some(({ id }) => ids.has(id))) return file;
  const pieces = piecesOf(file.path, decodeText(file.path, file.bytes));
  const text = joinPieces(pieces.filter((piece) => !ids.has(idOf(piece, owner) ?? "")));
  return text.trim() === "" ? undefined : { ...file, bytes: Buffer.from(text) };
}

/** The file with the scenario's label in its row. If no one word says the label, the row goes. */
export function withLabel(
  file: SkillFile,
  owner: ScenarioOwner,
  scenario: Scenario,
): SkillFile | undefined {
  const { id } = scenario;
  if (!scenariosIn(file, owner).some((other) => other.id === id)) return file;
  const pieces = piecesOf(file.path, decodeText(file.path, file.bytes));
  const index = pieces.findIndex((piece) => idOf(piece, owner) === id);
  const row = pieces[index]?.text ?? "";
  // The message may hold such words too. Reading the file back shows which one is the label.
  for (const { 0: word, index: at } of row.matchAll(FLAG)) {
    const text = row.slice(0, at) + oppositeOf(word) + row.slice(at + word.length);
    const edited = { ...file, bytes: Buffer.from(joinPieces(pieces.with(index, { text }))) };
    const read = scenariosIn(edited, owner).find((other) => other.id === id);
    if (read && hasSameLabel(read, scenario)) return edited;
  }
  return withoutRows(file, owner, new Set([id]));
}

/** The files with a line for each scenario at the end of `evals/expectations.jsonl`. */
export function withRows(files: SkillFile[], scenarios: readonly Scenario[]): SkillFile[] {
  if (scenarios.length === 0) return files;
  const old = fileAt(files, EXPECTATIONS_PATH);
  const text = old ? decodeText(old.path, old.bytes) : "";
  const lineEnd = lineEndOf(text);
  const ended = text === "" || text.endsWith(lineEnd) ? text : text + lineEnd;
  const bytes = Buffer.from(ended + scenarios.map((one) => lineFor(one) + lineEnd).join(""));
  const file = { path: EXPECTATIONS_PATH, executable: false, ...old, bytes };
  return [...files.filter((other) => other !== old), file];
}

function scenariosIn(file: SkillFile, { name, naming }: ScenarioOwner): Scenario[] {
  return readPackageScenarios([file], name, naming).scenarios;
}

function idOf({ cells }: Piece, { name }: ScenarioOwner): string | undefined {
  if (!cells || ("outputTest" in cells && !isScenarioRow(cells))) return undefined;
  // A row may take its label from its list, and the id does not depend on the label.
  const labelled = cells.variables ? cells : { ...cells, shouldSelect: true };
  const scenarios = catchRefusal(() => scenariosOfRow({ ...labelled, skill: name }, name));
  return scenarios instanceof Problem ? undefined : scenarios[0]?.id;
}

/** In the same letter case. */
function oppositeOf(word: string): string {
  const lower = word.toLowerCase();
  const opposite =
    OPPOSITES.find((pair) => pair.includes(lower))?.find((one) => one !== lower) ?? "";
  if (word === lower) return opposite;
  if (word === word.toUpperCase()) return opposite.toUpperCase();
  return opposite.charAt(0).toUpperCase() + opposite.slice(1);
}
