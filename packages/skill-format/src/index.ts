// A skill as files: finding skills in folders and ZIPs, parsing and reviewing them, editing their
// YAML in place, and writing them out. The services and the offline CLI share it. Start at
// read/read-skill.ts, through which every version passes, and edit/edit-skill.ts.

export { editSkill } from "./edit/edit-skill.ts";
export type { SkillEdit } from "./edit/skill-edit.ts";
export { withExamples } from "./edit/with-examples.ts";
export { digestOf, entryOf } from "./files/digest.ts";
export { isWithin } from "./files/is-within.ts";
export { checkPaths, foldersDownTo, isLeftOut } from "./files/paths.ts";
export { isSkillMd, OWN_METADATA_PATH, SKILL_MD, type SkillFile } from "./files/skill-file.ts";
export { Exclusions, globOf } from "./find/exclusions.ts";
export { type FindOptions, findSkills } from "./find/find-skills.ts";
export type { FoundSkill, Skipped } from "./find/found-skill.ts";
export { SkipNotes } from "./find/skip-notes.ts";
export { findSkillsInZip, listZip } from "./find/zip-search.ts";
export { git } from "./git/git.ts";
export { type Named, type Names, type NamingRules, nameSkills } from "./naming/name-skills.ts";
export { type Outline, outlineOfRead, outlinesOf } from "./naming/outline.ts";
export { nameIn } from "./naming/references.ts";
export { withNames } from "./naming/with-names.ts";
export { writeNames } from "./naming/write-names.ts";
export { mergeScenarios } from "./pull/merge-scenarios.ts";
export { isSameTriggers, mergeTriggers, type TriggerChange } from "./pull/merge-triggers.ts";
export { differsOnlyInTriggers, holdsOnlyPulledScenarios } from "./pull/only-pulled.ts";
export { withTriggerChanges } from "./pull/write-triggers.ts";
export { DEFINITION_KEYS } from "./read/definition.ts";
export { type ParsedSkill, readSkill } from "./read/read-skill.ts";
export { hasMarkupTag, summarize } from "./read/summary.ts";
export { type LiveSecret, liveSecretsIn } from "./review/live-secrets.ts";
export { hasSecret, maskSecrets } from "./review/secrets.ts";
export { checkTextOnly, textOnly } from "./review/text-only.ts";
export { withExpectation } from "./scenarios/expectation.ts";
export type { NoSkillMessage } from "./scenarios/from-row.ts";
export { distinctScenarios, labelOf, scenarioOf } from "./scenarios/identity.ts";
export { addAll, type FileContext, type ReadRow, readRows } from "./scenarios/read-file.ts";
export {
  readPackage,
  readPackageScenarios,
  readScenarios,
  type ScenarioOwner,
} from "./scenarios/read-scenarios.ts";
export { isInUnreadFormat, isScenarioFile } from "./scenarios/scenario-files.ts";
export { SkillNames } from "./scenarios/skill-names.ts";
export { findTreeFiles, foldersAbove, type TreeFile } from "./scenarios/tree-files.ts";
export { isAmbiguous, isMisplaced, mayBeMisplaced } from "./scenarios/unread-tests.ts";
export { ignoreMissing, systemReason } from "./system-errors.ts";
export { lineEndOf } from "./text.ts";
export { type ImportBatch, identify, importBatches } from "./transfer/batches.ts";
export { readFound } from "./transfer/read-found.ts";
export { fromWire, toWire } from "./transfer/wire.ts";
export { checkoutDigest, holdsCheckout, readCheckout, restoreExecBits } from "./write/checkout.ts";
export { loadableFiles } from "./write/loadable-files.ts";
export { holdsAll, holdsFile, obstacleTo } from "./write/on-disk.ts";
export { strictSkillMd } from "./write/strict-skill-md.ts";
export { removeFromFolder, updateFolder, writeFolder } from "./write/write-folder.ts";
export { writeZip } from "./write/write-zip.ts";
