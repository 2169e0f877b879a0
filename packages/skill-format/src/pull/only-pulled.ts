// Whether a tree differs from its last sync only in ways that a pull could have caused.

import { isDeepStrictEqual } from "node:util";
import { catchRefusal, type Scenario, type ScenarioChanges } from "@skillplane/contracts";
import { Lexer } from "yaml";
import { type SkillFile, sortedByPath } from "../files/skill-file.ts";
import { Findings } from "../findings.ts";
import { parseAgentFile } from "../read/agent-files.ts";
import { withoutRows } from "../scenarios/edit-rows.ts";
import { hasSameLabel } from "../scenarios/identity.ts";
import { readPackageScenarios, type ScenarioOwner } from "../scenarios/read-scenarios.ts";
import { asBuffer } from "../text.ts";
import { withoutEntry } from "../yaml/splice.ts";
import { ScenarioHistory } from "./scenario-history.ts";

interface ScenarioFiles {
  tree: SkillFile[];
  synced: SkillFile[];
  /** Those of an earlier version that still count, because the last sync had none. */
  inherited: { files: SkillFile[]; naming: ScenarioOwner["naming"] };
}

/**
 * Whether each row that the tree adds, relabels or removes was once so changed on the server too,
 * and the rest of its scenario files is unchanged. The server's edit of a scenario always overrides
 * the files, so a new version would change nothing, even if the server has edited that scenario
 * again.
 */
export function holdsOnlyPulledScenarios(
  files: ScenarioFiles,
  owner: ScenarioOwner,
  changes: ScenarioChanges,
): boolean {
  const history = new ScenarioHistory(changes);
  function read(from: SkillFile[], naming = owner.naming): Map<string, Scenario> {
    const { scenarios } = readPackageScenarios(from, owner.name, naming);
    return new Map(scenarios.map((scenario) => [scenario.id, scenario]));
  }
  const [tree, synced] = [read(files.tree), read(files.synced)];
  const packaged = new Map([...read(files.inherited.files, files.inherited.naming), ...synced]);

  const newIn = (known: Map<string, Scenario>): Scenario[] =>
    [...tree.values()].filter((one) => {
      const before = known.get(one.id);
      return !before || !hasSameLabel(before, one);
    });
  const gone = [...packaged.values()].filter(({ id }) => !tree.has(id));
  if (!newIn(packaged).every((scenario) => history.hadLabel(scenario))) return false;
  if (!gone.every((scenario) => history.wasRemoved(scenario))) return false;

  const ids = new Set([...newIn(synced), ...gone].map(({ id }) => id));
  const restOf = (from: SkillFile[]): unknown[] =>
    sortedByPath(from.flatMap((file) => withoutRows(file, owner, ids) ?? [])).map(
      // A pull ends the last line before it adds one.
      ({ path, executable, bytes }) => [
        path,
        executable,
        asBuffer(bytes).toString("latin1").trimEnd(),
      ],
    );
  return ids.size > 0 && isDeepStrictEqual(restOf(files.tree), restOf(files.synced));
}

/** Whether an `agents/skillplane.yaml` has no new comment, and is as it was outside `triggers`. */
export function differsOnlyInTriggers(tree: SkillFile, synced: SkillFile | undefined): boolean {
  const verdict = catchRefusal(() => {
    const after = outlineOf(tree);
    const before = outlineOf(synced ?? { ...tree, bytes: new Uint8Array() });
    const known = new Set(before.comments);
    const hasNewComment = after.comments.some((comment) => !known.has(comment));
    return !hasNewComment && isDeepStrictEqual(after.otherLines, before.otherLines);
  });
  return verdict === true;
}

function outlineOf(file: SkillFile): { comments: string[]; otherLines: string[] } {
  const yaml = parseAgentFile(file, new Findings());
  const lines = withoutEntry(yaml, ["triggers"]).split("\n");
  return {
    comments: [...new Lexer().lex(yaml.text)].filter((token) => token.startsWith("#")),
    otherLines: lines.filter((line) => !/^\s*(#|$)/.test(line)),
  };
}
