// What this service runs on a worker thread.
export { checkContract, validateAll } from "@skillplane/json-schema";
export {
  differsOnlyInTriggers,
  editSkill,
  holdsOnlyPulledScenarios,
  readPackageScenarios,
  writeNames,
} from "@skillplane/skill-format";
export { findNewSecrets } from "../governance/new-secrets.ts";
export { encodedDiff } from "../history/diff.ts";
export { prepare } from "../skills/prepare.ts";
