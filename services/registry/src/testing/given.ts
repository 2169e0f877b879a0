import { foldSkill, resolveReference } from "@skillplane/catalogue";
import { DEFAULT_POLICY, orRefuse, Problem } from "@skillplane/contracts";
import { eventsOf } from "../gate/rules.ts";
import { rollback, rollbackTarget } from "../history/rollback.ts";
import { register } from "../register/rules.ts";
import { publish } from "../skills/rules.ts";

/** The events that a command appends, with the gate off. */
export const decided = (skill, command) =>
  eventsOf(skill, orRefuse(command(skill)), DEFAULT_POLICY);

/** The skill "tea" after these commands, each of which sees the one before. */
export function given(...commands) {
  const history = [];
  for (const command of commands) {
    const events = decided(foldSkill(history), command);
    history.push(...events.map((event) => ({ ...event, metadata: {} })));
  }
  return foldSkill(history);
}

/** Files that declare this semver, which also serves as their digest. */
function draft(semver, cause) {
  const statedDetails = { description: `Tea ${semver}.`, tags: [], category: null, owner: null };
  return { name: "tea", digest: semver, declaredVersion: semver, cause, statedDetails };
}

export const published = (semver) => (skill) =>
  publish(skill, { draft: draft(semver, "import"), merge: true });

export const registered = (version) => (skill) => {
  const details = { description: `Tea ${version}.` };
  return register(skill, { draft: draft(version, "register"), version, details });
};

export const rolledBack = (named?) => (skill) => {
  const target = rollbackTarget(skill, named);
  if (target instanceof Problem) return target;
  return rollback(skill, { target, draft: draft(target.digest, "rollback") });
};

export const gated = (command) => (skill) =>
  eventsOf(skill, command(skill), { ...DEFAULT_POLICY, releaseGate: true });

/** The number of the version that a reference reaches, if any. */
export function reached(skill, reference) {
  const resolved = resolveReference({ get: () => skill }, reference);
  return resolved instanceof Problem ? undefined : resolved.version.number;
}
