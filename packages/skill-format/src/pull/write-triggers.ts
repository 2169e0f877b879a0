import { fieldsIn, triggerFields } from "@skillplane/contracts";
import { editAgentFile } from "../edit/write-text.ts";
import { OWN_METADATA_PATH, type SkillFile } from "../files/skill-file.ts";
import { Findings } from "../findings.ts";
import { readOwnMetadata } from "../read/agent-files.ts";
import type { TriggerChange } from "./merge-triggers.ts";

/** The files with these changes in `agents/skillplane.yaml`. No other entry is rewritten. */
export function withTriggerChanges(
  files: SkillFile[],
  changes: readonly TriggerChange[],
): SkillFile[] {
  const { triggers } = readOwnMetadata(files, new Findings());
  return editAgentFile(files, OWN_METADATA_PATH, (editor) => {
    for (const [field] of fieldsIn(triggerFields)) {
      const own = changes.filter((change) => change.field === field);
      const present = triggers[field];
      if (!Array.isArray(present)) {
        for (const { key, value } of own) {
          const path = ["triggers", field, ...(key === undefined ? [] : [key])];
          if (value === undefined) editor.remove(path);
          else editor.set(path, value);
        }
      } else if (own.length > 0) {
        const changed = new Set(own.map(({ key }) => key));
        const kept = present.filter((item) => !changed.has(item));
        const added = own.flatMap(({ key, value }) => (value && key) || []);
        editor.setItems(["triggers", field], [...kept, ...added]);
      }
    }
  });
}
