import {
  findingsFrom,
  isFromReport,
  Problem,
  type Scenario,
  type ServerEdits,
  type TriggerHistory,
  textOfScenario,
  triggers as triggersSchema,
} from "@skillplane/contracts";
import {
  hasSecret,
  mergeScenarios,
  mergeTriggers,
  OWN_METADATA_PATH,
  type ParsedSkill,
  readSkill,
  type ScenarioOwner,
  type SkillFile,
  type TriggerChange,
  withTriggerChanges,
} from "@skillplane/skill-format";
import { count } from "../terminal/output.ts";
import type { Counts, PulledSkill } from "./row.ts";

const NO_TRIGGERS = triggersSchema.parse({});
/** The findings about a part of a YAML file that was not read as it is written. */
const UNREADABLE = new Set(["unreadable-file", "yaml-repaired", "invalid-value", "duplicate-key"]);

/** What the server has of one skill. */
export interface ServerState {
  edits: ServerEdits;
  scenarios: Scenario[];
  /** The `agents/skillplane.yaml` of its `current` version. Needed only if the tree has none. */
  metadata?: SkillFile | undefined;
}

export interface Merged extends Pick<PulledSkill, "scenarios" | "triggers" | "reportedMessages"> {
  /** All of the skill's files. One that did not change is the very object that was given. */
  files: SkillFile[];
  warnings: string[];
}

/** Merges what the server has learned into a skill's files, or throws why it cannot. */
export function mergeSkill(given: SkillFile[], owner: ScenarioOwner, served: ServerState): Merged {
  const { current, scenarios: edits } = served.edits;
  const { files, changes } = current
    ? withServedTriggers(given, owner, current.triggers, served.metadata)
    : { files: given, changes: [] };

  // Users paste keys into messages. In the tree, one would leak and stop the next sync.
  const withSecrets = new Set(served.scenarios.filter((one) => hasSecret(JSON.stringify(one))));
  const safe = served.scenarios.filter((scenario) => !withSecrets.has(scenario));
  const merged = hasScenarioEdits(served.edits)
    ? mergeScenarios(files, owner, safe, edits)
    : { files, added: [], relabelled: [], removed: [] };

  const newTexts = new Set([
    ...merged.added.map(textOfScenario),
    ...changes.flatMap(({ key, value }) => (value && key) || []),
  ]);
  const reported = served.scenarios.filter(
    (one) => isFromReport(one) && newTexts.has(textOfScenario(one)),
  );
  const warnings: string[] = [];
  if (withSecrets.size > 0) {
    warnings.push(`Left out ${count(withSecrets.size, "scenario")} with what looks like a secret.`);
  }
  if (current && current.editedFiles.length > 0) {
    const paths = current.editedFiles.join(", ");
    warnings.push(
      `${current.ref} also has edits to ${paths}, which a pull does not bring. See \`skillplane diff\`.`,
    );
  }
  return {
    files: merged.files,
    scenarios: {
      added: merged.added.length,
      changed: merged.relabelled.length,
      removed: merged.removed.length,
    },
    triggers: countsOf(changes),
    reportedMessages: reported.length,
    warnings,
  };
}

export function hasScenarioEdits({ scenarios }: ServerEdits): boolean {
  return scenarios.inherited || scenarios.added.length > 0 || scenarios.removed.length > 0;
}

function withServedTriggers(
  files: SkillFile[],
  { name, naming }: ScenarioOwner,
  history: TriggerHistory,
  metadata: SkillFile | undefined,
): { files: SkillFile[]; changes: TriggerChange[] } {
  const read = (from: SkillFile[]): ParsedSkill => readSkill(from, { folder: name, naming });
  if (metadata) {
    // The whole file, since a sync keeps the server's only while the tree has none of its own.
    const { changes } = mergeTriggers(NO_TRIGGERS, { ...history, base: NO_TRIGGERS });
    return { files: [...files, metadata], changes };
  }

  const { fields, findings } = read(files);
  const { changes, conflicts } = mergeTriggers(fields.triggers, history);
  if (conflicts.length > 0) {
    const fix = `Make them agree in ${OWN_METADATA_PATH}, or keep the tree's with \`sync --force\`.`;
    throw new Problem("stale", `${conflicts.join(". ")}. ${fix}`);
  }
  if (changes.length === 0) return { files, changes };

  // An edit would overwrite what could not be read.
  const fault = findingsFrom("warning", findings).find(
    ({ file, rule }) => file === OWN_METADATA_PATH && UNREADABLE.has(rule),
  );
  if (fault) throw new Problem("invalid_input", `Fix ${OWN_METADATA_PATH} first. ${fault.message}`);
  const edited = withTriggerChanges(files, changes);
  if (mergeTriggers(read(edited).fields.triggers, history).changes.length > 0) {
    const detail = `${OWN_METADATA_PATH} cannot take the server's triggers. Copy them by hand, from \`skillplane export ${name}\`.`;
    throw new Problem("invalid_input", detail);
  }
  return { files: edited, changes };
}

function countsOf(changes: readonly TriggerChange[]): Counts {
  const added = changes.filter(({ before }) => before === undefined).length;
  const removed = changes.filter(({ value }) => value === undefined).length;
  return { added, changed: changes.length - added - removed, removed };
}
