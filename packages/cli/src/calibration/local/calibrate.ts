import { type CalibrationOutcome, Problem, type SkillChange } from "@skillplane/contracts";
import { editSkill } from "@skillplane/skill-format";
import { scoringForVerdicts } from "../../encoder/scoring.ts";
import type { TreeOptions } from "../../transfer/tree-options.ts";
import { optimiseLocally } from "./optimise.ts";
import { folderOf, type Repository, readRepository, skillIn, writeInto } from "./repository.ts";
import { suiteOf } from "./suite.ts";

interface LocalCalibration extends TreeOptions {
  dir: string;
  /** Without it, all skills that have scenarios. */
  name: string | undefined;
  scenarios?: string;
  dryRun?: boolean;
}

export async function calibrateLocally(
  request: LocalCalibration,
): Promise<{ outcome: CalibrationOutcome; scorer: string; written: string[] }> {
  const repository = await readRepository(request.dir, request);
  const { problems } = repository;
  if (problems.length > 0) throw new Problem("invalid_input", problems.join("\n"));
  const skill = request.name === undefined ? undefined : skillIn(repository, request.name).name;

  const scenarios = await suiteOf(repository, request.scenarios, skill);
  const { vectors, scorer } = await scoringForVerdicts(repository.skills, scenarios);
  const { outcome } = await optimiseLocally(repository.skills, vectors, { scenarios, skill });
  const changes = outcome.offered && !request.dryRun ? outcome.candidate.changes : [];
  return { outcome, scorer, written: await write(repository, changes) };
}

/** Every edit is made before any is written, so a refusal leaves all folders as they were. */
async function write(repository: Repository, changes: SkillChange[]): Promise<string[]> {
  const edits = [];
  for (const { skill, after } of changes) {
    const folder = await folderOf(repository, skill);
    const edited = editSkill(folder.files, after).filter((file) => !folder.files.includes(file));
    edits.push(...edited.map((file) => ({ folder, file })));
  }
  const written: string[] = [];
  for (const { folder, file } of edits) written.push(await writeInto(folder, file));
  return written;
}
