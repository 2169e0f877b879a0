import { join } from "node:path";
import {
  findingsFrom,
  isProblem,
  orRefuse,
  Problem,
  type SkillExamples,
} from "@skillplane/contracts";
import {
  editSkill,
  hasSecret,
  OWN_METADATA_PATH,
  readSkill,
  type SkillFile,
  withExamples,
} from "@skillplane/skill-format";
import { folderOf, readRepository, skillIn, writeInto } from "../calibration/local/repository.ts";
import { connect } from "../connection/connect.ts";
import { withProgress } from "../terminal/progress.ts";
import { Retrier } from "../transfer/retrier.ts";
import type { TreeOptions } from "../transfer/tree-options.ts";
import { nothingAdded } from "./read-batch.ts";

export interface Added {
  name: string;
  /** How many of the examples were new to the skill. */
  added: number;
  /** On a server, the version that has them, and whether it waits at the release gate. */
  ref?: string;
  gated?: boolean;
  /** In a folder, the file that has them. */
  path?: string;
}

/** No transaction spans skills, so every skill gets a dry run before any is changed. */
export function addOnServer(batch: SkillExamples[], dryRun: boolean): Promise<Added[]> {
  const client = connect();
  const retrier = new Retrier();
  async function send(
    entry: SkillExamples,
    options: { dryRun?: boolean; moreToCome?: boolean },
  ): Promise<Added> {
    const input = { ...entry, ...options };
    const { ref, added, gated } = await retrier.send((once) => client.addExamples(input, once));
    return { name: entry.name, added, ref, gated };
  }

  return withProgress(async (show) => {
    const checked = await checkAll(batch, (entry, index) => {
      show(`Checking: ${index} of ${batch.length} skills`);
      return send(entry, { dryRun: true });
    });
    if (dryRun) return checked;

    const results = new Map(checked.map((result) => [result.name, result]));
    // Unchanged skills are not sent: the impact check waits for a version without `moreToCome`.
    const changing = batch.filter(({ name }) => results.get(name)?.added);
    for (const [index, entry] of changing.entries()) {
      show(`Adding: ${index} of ${changing.length} skills`);
      const moreToCome = index < changing.length - 1;
      const result = await send(entry, { moreToCome }).catch((error: unknown) => {
        if (!isProblem(error)) throw error;
        const rest = `It stopped at "${entry.name}", after ${index} of ${changing.length} skills. Run it again to add the rest.`;
        throw new Problem(error.code, `${error.message} ${rest}`);
      });
      results.set(entry.name, result);
    }
    return [...results.values()];
  });
}

/** Every edit is made before any is written, so a refusal leaves all folders as they were. */
export async function addInFolder(
  dir: string,
  batch: SkillExamples[],
  dryRun: boolean,
  tree: TreeOptions,
): Promise<Added[]> {
  const repository = await readRepository(dir, tree);
  const edits = await checkAll(batch, async ({ name, examples: given }) => {
    const { triggers } = skillIn(repository, name);
    if (given.some(hasSecret)) {
      throw new Problem("invalid_input", "An example holds what looks like a secret. Remove it.");
    }
    const examples = orRefuse(withExamples(triggers, given));
    const folder = await folderOf(repository, name);
    checkTriggersFile(name, folder.files);
    const edited = editSkill(folder.files, { triggers: { examples } });
    const files = edited.filter((file) => !folder.files.includes(file));
    return { name, added: examples.length - triggers.examples.length, folder, files };
  });

  for (const { folder, files } of dryRun ? [] : edits) {
    for (const file of files) await writeInto(folder, file);
  }
  return edits.map(({ name, added, folder }) => ({
    name,
    added,
    path: join(folder.path, OWN_METADATA_PATH),
  }));
}

/** An edit would overwrite what could not be read, and a folder has no earlier version to go back to. */
function checkTriggersFile(name: string, files: SkillFile[]): void {
  const { findings } = readSkill(files, { folder: name });
  const fault = findingsFrom("warning", findings).find(({ file }) => file === OWN_METADATA_PATH);
  if (fault) throw new Problem("invalid_input", `Fix ${OWN_METADATA_PATH} first. ${fault.message}`);
}

/** Refuses the whole batch, with each skill's refusal, if any skill has one. */
async function checkAll<Checked>(
  batch: SkillExamples[],
  check: (entry: SkillExamples, index: number) => Promise<Checked>,
): Promise<Checked[]> {
  const checked: Checked[] = [];
  const faults: string[] = [];
  for (const [index, entry] of batch.entries()) {
    try {
      checked.push(await check(entry, index));
    } catch (error) {
      // An outage or a bad token is no fault of this skill's, and would be met again for each.
      if (!isProblem(error) || error.status >= 500 || error.retryable || error.status === 401)
        throw error;
      faults.push(`${entry.name}: ${error.message}`);
    }
  }
  if (faults.length > 0) throw nothingAdded(faults);
  return checked;
}
