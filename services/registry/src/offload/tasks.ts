// What this service runs on a worker thread.
export { editSkill, readPackageScenarios } from "@skillplane/skill-format";
export { checkContract, validateAll } from "../contracts/validate.ts";
export { findNewSecrets } from "../governance/new-secrets.ts";
export { encodedDiff } from "../history/diff.ts";
export { prepare } from "../skills/prepare.ts";
