import {
  catchRefusal,
  deriveName,
  type Naming,
  Problem,
  type Scenario,
} from "@skillplane/contracts";
import { at, type File } from "./file-rows.ts";
import { distinctScenarios } from "./identity.ts";
import { addAll, type FileContext, type ReadRow, readRows } from "./read-file.ts";
import { isScenarioFile } from "./scenario-files.ts";
import { splitName } from "./skill-names.ts";

/** The skill that the files belong to. Ids are those under this name. */
export interface ScenarioOwner {
  name: string;
  naming?: Naming | undefined;
}

export interface PackageScenarios {
  scenarios: Scenario[];
  /** One for each file that could not be read. */
  problems: string[];
}

/** A file of scenarios that a user gave. Rows that name no skill are `skill`'s. */
export function readScenarios(file: File, skill?: string): Scenario[] {
  const rows = readRows(file, { place: "given", skill, find: () => undefined });
  const unnamed = rows.find(({ noSkill }) => noSkill);
  if (!unnamed) return distinctScenarios(rows.flatMap(({ stated }) => stated));
  const message = `${file.path}, ${unnamed.location}: no skill is named. Add a skill column, or name one.`;
  throw new Problem("invalid_input", message);
}

/**
 * A skill's scenarios, from its own files. What they say of other skills is left out, so that no
 * skill can set the tests of another. With a `naming`, they may call the skill by its written name.
 */
export function readPackageScenarios(
  files: readonly File[],
  name: string,
  naming?: Naming,
): PackageScenarios {
  const { scenarios, problems, others } = readPackage(files, { name, naming });
  const fix = "Move its rows to that skill's folder, or remove the skill column.";
  const misplaced = others
    .filter(({ hasOwn }) => !hasOwn)
    .map(
      ({ path, scenarios: [first] }) =>
        `${path} tests only another skill, "${first?.skill}". ${fix}`,
    );
  return { scenarios, problems: [...problems, ...misplaced] };
}

interface Package extends PackageScenarios {
  /** What each file says of other skills, if anything. */
  others: { path: string; scenarios: Scenario[]; hasOwn: boolean }[];
}

/** Files that are no trigger tests are passed over. `findOther` knows the other skills' names. */
export function readPackage(
  files: readonly File[],
  owner: ScenarioOwner,
  findOther?: FileContext["find"],
): Package {
  const byId = new Map<string, Scenario>();
  const implied: Scenario[][] = [];
  const problems: string[] = [];
  const others: Package["others"] = [];
  const isOwn = ({ skill }: Scenario): boolean => skill === owner.name;

  function add(file: File): void {
    const rows = ownRows(file, owner, findOther);
    const stated = rows.flatMap((row) => row.stated);
    at(file.path, () => addAll(byId, stated.filter(isOwn)));
    const ownImplied = rows.flatMap((row) => row.implied ?? []).filter(isOwn);
    implied.push(ownImplied);
    const scenarios = stated.filter((scenario) => !isOwn(scenario));
    const hasOwn = scenarios.length < stated.length || ownImplied.length > 0;
    if (scenarios.length > 0) others.push({ path: file.path, scenarios, hasOwn });
  }

  for (const file of files) {
    const refusal = catchRefusal(() => add(file));
    if (refusal instanceof Problem) problems.push(refusal.message);
  }
  // A message may be for two skills, so a row that says so overrules what another only implies.
  for (const scenario of implied.flat())
    if (!byId.has(scenario.id)) byId.set(scenario.id, scenario);
  return { scenarios: [...byId.values()], problems, others };
}

/** The rows of one of a skill's files. It throws if they cannot be read. */
export function ownRows(
  file: File,
  owner: ScenarioOwner,
  findOther?: FileContext["find"],
): ReadRow[] {
  if (!isScenarioFile(file)) return [];
  function find(spelling: string): string | undefined {
    if (isNameOf(owner, spelling)) return owner.name;
    const other = findOther?.(spelling);
    // Which rows are the skill's own must not depend on what is known of the others.
    return other === owner.name ? undefined : other;
  }
  return readRows(file, { place: "skill", skill: owner.name, find });
}

function isNameOf({ name, naming }: ScenarioOwner, spelling: string): boolean {
  const writtenName = naming?.writtenName ?? name;
  if ([name, writtenName].includes(deriveName(spelling))) return true;
  const { qualifier, bare } = splitName(spelling);
  return bare === writtenName && (naming?.plugin === undefined || naming.plugin === qualifier);
}
