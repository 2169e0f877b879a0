import { Problem, type Scenario } from "@skillplane/contracts";
import { quote } from "../text.ts";
import { at, type File, testRowsOf } from "./file-rows.ts";
import { isName, type RowScenarios, scenariosOfRow } from "./from-row.ts";
import type { Row } from "./row.ts";

export interface FileContext {
  /** In a skill's folder, elsewhere in a tree of skills, or wherever the user said. */
  place: "skill" | "tree" | "given";
  /** The skill of the rows that name none: the folder's, or the one that the user named. */
  skill?: string | undefined;
  /** A guess at that, from where the file is. It counts if the file does not say. */
  likelySkill?: string | undefined;
  /** The catalogue's name for a skill as a file writes it, if it is known. */
  find(spelling: string): string | undefined;
}

export type ReadRow = Row & RowScenarios;

/** Each row that is a test, with its scenarios. It throws if one of them cannot be read. */
export function readRows(file: File, context: FileContext): ReadRow[] {
  const { place } = context;
  const isKnown = (spelling: unknown): boolean => {
    const name = isName(spelling) ? context.find(spelling) : undefined;
    return place === "skill" ? name === context.skill : name !== undefined;
  };
  const parsed = testRowsOf(file, {
    isGiven: place === "given",
    skill: context.skill ?? context.likelySkill,
    // The answer to a test of output may be a skill's name by chance.
    areSkills: (names) => names.filter(isKnown).length > (place === "skill" ? 0 : names.length / 2),
  });

  // A skill's own file is about that skill, even if it has an old name at its top.
  const alias = place === "skill" ? parsed.skill : undefined;
  const find = (spelling: string): string | undefined =>
    spelling === alias ? context.skill : context.find(spelling);
  const takesFileSkill = context.skill === undefined;
  const isGroupedBySkill = parsed.rows.some(({ group }) => isKnown(group));
  const rowContext = {
    skill: context.skill ?? context.likelySkill,
    isOwnFile: place === "skill",
    isLoose: parsed.isLoose,
    find,
  };

  const seen = new Map<string, Scenario>();
  return parsed.rows.map((row) =>
    at(`${file.path}, ${row.location}`, () => {
      const group = isGroupedBySkill ? row.group : undefined;
      const skill = row.cells.skill || group || (takesFileSkill ? parsed.skill : undefined);
      const read = scenariosOfRow({ ...row, cells: { ...row.cells, skill } }, rowContext);
      addAll(seen, read.stated);
      return { ...row, ...read };
    }),
  );
}

/** It throws, and adds none, if one has the opposite label of another. */
export function addAll(byId: Map<string, Scenario>, scenarios: readonly Scenario[]): void {
  const added = new Map<string, Scenario>();
  for (const scenario of scenarios) {
    checkAgreement(scenario, added.get(scenario.id) ?? byId.get(scenario.id));
    added.set(scenario.id, scenario);
  }
  for (const [id, scenario] of added) byId.set(id, scenario);
}

function checkAgreement(scenario: Scenario, earlier: Scenario | undefined): void {
  if (scenario.kind !== "selection" || earlier?.kind !== "selection") return;
  if (scenario.shouldSelect === earlier.shouldSelect) return;
  const message = `${quote(scenario.message)} is labelled both true and false. Remove one.`;
  throw new Problem("invalid_input", message);
}
