import { type CaseResult, messageKey, type Triggers } from "@skillplane/contracts";
import type { LoadedSkill } from "../planning/types.ts";
import { compareRuns, fallsShort } from "../scenarios/changes.ts";
import { runAsServed } from "../scenarios/run.ts";
import type { CalibrationEvidence } from "./evidence.ts";
import { keepingPurpose } from "./keep-purpose.ts";
import { runIfMasked } from "./masked-losses.ts";
import { phraseOwners, vocabularyFor } from "./phrases.ts";
import { betterThreshold } from "./threshold.ts";
import { type LabelledMessage, trainingSetsFrom } from "./training-set.ts";

// Together these keep a skill's triggers readable, and within the limit on their file.
const MOST_MESSAGES = 50;
const LONGEST_MESSAGE = 800;

/** The targets that the results give a reason to change, with their new triggers. */
export function optimise(
  evidence: CalibrationEvidence,
  seen: readonly CaseResult[],
): LoadedSkill[] {
  const { targets, sourceWith, maskedLosses } = evidence;
  const names = targets.map(({ name }) => name);
  const source = sourceWith([]);
  const owners = phraseOwners(seen);
  const trainingSets = trainingSetsFrom(seen, names);
  const wantedByOthers = claimedByOthers(seen, new Set(names));
  // An example puts its skill far ahead, so skip messages that an untuned skill also needs.
  const isExclusive = ({ message }: LabelledMessage): boolean =>
    !wantedByOthers.has(messageKey(message));

  const taught = targets.map((skill) => {
    const { wanted = [], unwanted = [] } = trainingSets.get(skill.name) ?? {};
    // For a skill that only loads too often, examples would undo what counter-examples do.
    const onlyMisfires = unwanted.length > 0 && !wanted.some(isMissed);
    const examples = onlyMisfires ? [] : wanted.filter(isExclusive);
    const triggers = withMessages(skill.triggers, examples, unwanted);
    const { phrases, glossary } = vocabularyFor(skill, wanted, owners, source.view);
    triggers.phrases = [...new Set([...triggers.phrases, ...phrases])];
    if (Object.keys(glossary).length > 0) triggers.glossary = { ...glossary, ...triggers.glossary };
    const threshold = betterThreshold(skill, { wanted, unwanted }, source);
    return { ...skill, triggers: { ...triggers, ...(threshold ? { threshold } : {}) } };
  });

  // New triggers can make a skill load where it did not, or miss where it loaded, so run again.
  const changed = sourceWith(taught);
  const rerun = seen.map(
    ({ scenario }) =>
      runIfMasked(maskedLosses, changed, scenario) ?? runAsServed(changed, scenario),
  );
  const lost = new Set(compareRuns(seen, rerun).regressions.map(({ after }) => after));
  const sideEffects = trainingSetsFrom(
    rerun.filter((result) => !fallsShort(result) || lost.has(result)),
    names,
  );
  const tuned = taught.map((skill) => {
    const { wanted = [], unwanted = [] } = sideEffects.get(skill.name) ?? {};
    const missed = wanted.filter(isMissed).filter(isExclusive);
    return { ...skill, triggers: withMessages(skill.triggers, missed, unwanted) };
  });
  return keepingPurpose(evidence, tuned).filter(({ name, triggers }) =>
    differ(triggers, source.view.get(name)?.triggers),
  );
}

function isMissed({ result }: LabelledMessage): boolean {
  return fallsShort(result);
}

function claimedByOthers(results: readonly CaseResult[], tuned: ReadonlySet<string>): Set<string> {
  return new Set(
    results.flatMap(({ scenario }) =>
      scenario.kind === "selection" && scenario.shouldSelect && !tuned.has(scenario.skill)
        ? messageKey(scenario.message)
        : [],
    ),
  );
}

function withMessages(
  triggers: Triggers,
  wanted: LabelledMessage[],
  unwanted: LabelledMessage[],
): Triggers {
  return {
    ...triggers,
    examples: revise(triggers.examples, wanted, unwanted),
    counterExamples: revise(triggers.counterExamples, unwanted, wanted),
  };
}

/** Adds as many messages as there is room for, and drops those that the scenarios contradict. */
function revise(
  list: readonly string[],
  added: LabelledMessage[],
  contradicting: LabelledMessage[],
): string[] {
  const dropped = new Set(contradicting.map(({ message }) => messageKey(message)));
  const kept = list.filter((message) => !dropped.has(messageKey(message)));
  const keys = new Set(kept.map(messageKey));
  for (const { message } of added) {
    const key = messageKey(message);
    if (kept.length >= MOST_MESSAGES || message.length > LONGEST_MESSAGE || keys.has(key)) continue;
    keys.add(key);
    kept.push(message);
  }
  return kept;
}

function differ(a: Triggers, b: Triggers | undefined): boolean {
  return JSON.stringify(a) !== JSON.stringify(b);
}
