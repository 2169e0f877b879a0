import { type Naming, Problem, type SelectionScenario } from "@skillplane/contracts";
import { fileAt, type SkillFile } from "../files/skill-file.ts";
import { EXPECTATIONS_PATH, rowsIn, withLines, withoutScenarios } from "./edit-rows.ts";
import { ownRows } from "./read-scenarios.ts";

/** The file that holds the scenario once it is added. It is unchanged if it already does. */
export function withExpectation(
  files: SkillFile[],
  scenario: SelectionScenario,
  naming?: Naming,
): SkillFile {
  const owner = { name: scenario.skill, naming };
  const own = fileAt(files, EXPECTATIONS_PATH);
  for (const file of files) {
    // A line added to a file that cannot be read would not be run, so that is refused.
    const rows = file === own ? ownRows(file, owner) : rowsIn(file, owner);
    const known = rows.flatMap(({ stated }) => stated).find(({ id }) => id === scenario.id);
    if (known?.kind !== "selection") continue;
    if (known.shouldSelect === scenario.shouldSelect) return file;
    if (file === own) continue;
    const message = `${file.path} says the opposite of this message. Change it there.`;
    throw new Problem("invalid_input", message);
  }

  if (!own) return withLines(undefined, [scenario]);
  const rest = withoutScenarios(own, owner, new Set([scenario.id]));
  return withLines(rest ?? { ...own, bytes: new Uint8Array() }, [scenario]);
}
