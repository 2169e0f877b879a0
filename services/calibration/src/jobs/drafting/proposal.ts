import {
  type CaseChange,
  type CaseResult,
  type ExampleDraft,
  messageKey,
  needsExamples,
  type SkillChange,
  shortList,
} from "@skillplane/contracts";
import {
  type CalibrationEvidence,
  canFailCheck,
  changeOf,
  compareRuns,
  diagnose,
  evaluateProposal,
  gatherEvidence,
  gradeOf,
  type LoadedSkill,
  proposalOf,
  propose,
  runScenarios,
  skillTexts,
  type TuningProposal,
  tuningTexts,
} from "@skillplane/selector";

/** Gets the vectors of these texts, which scoring needs first. */
export type Encode = (texts: string[]) => Promise<void>;

/**
 * Proposes the drafted examples that do no harm, and on top of them what the built-in optimiser
 * learns from people's scenarios. It is not shown the model's scenarios, which only judge.
 */
export async function proposeWithDrafts(
  evidence: CalibrationEvidence,
  drafts: ReadonlyMap<string, ExampleDraft>,
  encode: Encode,
): Promise<{ proposal: TuningProposal; remarks: string[] }> {
  const drafted = withDrafts(evidence, drafts);
  await encode([...drafted.flatMap(skillTexts), ...tuningTexts(evidence)]);
  const harmful = harmfulAmong(evidence, drafted);
  const kept = drafted.filter(({ name }) => !harmful.has(name));
  const leftOut = `Left out the examples of ${shortList([...harmful].sort())}: They make scenarios fare worse. To have others drafted, calibrate with other notes.`;
  const remarks = harmful.size > 0 ? [leftOut] : [];

  const { view } = evidence.sourceWith([]);
  /** The drafts with some tuning of them, as changes to today's skills. */
  function combined(tuning: readonly SkillChange[]): SkillChange[] {
    const triggersByName = new Map([
      ...kept.map(({ name, triggers }) => [name, triggers] as const),
      ...tuning.map(({ skill, after }) => [skill, after.triggers] as const),
    ]);
    return [...triggersByName].flatMap(([name, triggers]) => {
      const skill = view.get(name);
      return skill ? changeOf(skill, { triggers }) : [];
    });
  }

  const mayTie = kept.length > 0;
  const tuned = await tuningOnTop(evidence, kept, encode);
  if (!tuned) {
    const proposal = proposalOf(combined([]), { seen: [], unseen: evidence.results });
    return { proposal: { ...proposal, mayTie }, remarks };
  }

  // The tuning's own results are those with the drafts in place. The gain is counted from today's.
  const today = new Map(evidence.results.map((result) => [result.scenario, result]));
  const asToday = (results: readonly CaseResult[]): CaseResult[] =>
    results.flatMap(({ scenario }) => today.get(scenario) ?? []);
  const changes = combined(tuned.changes);
  const trials = [
    ...tuned.trials.map((trial) => ({
      changes: combined(trial.changes),
      unseen: asToday(trial.unseen),
    })),
    { changes, unseen: evidence.results.filter(({ scenario }) => scenario.modelLabelled) },
  ];
  return { proposal: { changes, seen: asToday(tuned.seen), trials, mayTie }, remarks };
}

/** The skills that still have no examples, as they would be with their drafted ones. */
function withDrafts(
  { sourceWith, scenarios }: CalibrationEvidence,
  drafts: ReadonlyMap<string, ExampleDraft>,
): LoadedSkill[] {
  const { view } = sourceWith([]);
  // As an example, a scenario's message would pass or fail that scenario whatever else is true.
  const tested = new Set(
    scenarios.flatMap((one) => (one.kind === "selection" ? messageKey(one.message) : [])),
  );
  return [...drafts].flatMap(([name, draft]) => {
    const skill = view.get(name);
    if (!skill || !needsExamples(skill)) return [];
    const refused = new Set(skill.triggers.counterExamples.map(messageKey));
    const examples = draft.examples.filter((example) => {
      const key = messageKey(example);
      return !tested.has(key) && !refused.has(key);
    });
    return examples.length > 0 ? { ...skill, triggers: { ...skill.triggers, examples } } : [];
  });
}

/** The built-in optimiser's proposal with the drafts in place, if it helps by itself. */
async function tuningOnTop(
  { sourceWith, scenarios, tunable }: CalibrationEvidence,
  drafted: readonly LoadedSkill[],
  encode: Encode,
): Promise<TuningProposal | undefined> {
  const evidence = gatherEvidence({
    sourceWith: (substitutes) => {
      const byName = new Map([...drafted, ...substitutes].map((skill) => [skill.name, skill]));
      return sourceWith([...byName.values()]);
    },
    scenarios: scenarios.filter(({ modelLabelled }) => !modelLabelled),
    tunable,
  });
  if (diagnose(evidence).stop) return undefined;
  await encode(tuningTexts(evidence));
  const proposal = propose(evidence);
  return evaluateProposal(evidence, proposal).offered ? proposal : undefined;
}

/**
 * The skills whose examples are better left out: those that make a person's scenario regress, and
 * those that break more of the model's scenarios than they fix.
 */
function harmfulAmong(
  { sourceWith, results }: CalibrationEvidence,
  drafted: readonly LoadedSkill[],
): Set<string> {
  const scenarios = results.map(({ scenario }) => scenario);
  const runWithout = (names: ReadonlySet<string>): CaseResult[] =>
    runScenarios(sourceWith(drafted.filter(({ name }) => !names.has(name))), scenarios);
  const { fixes, regressions } = compareRuns(results, runWithout(new Set()));

  const gains = new Map(drafted.map(({ name }) => [name, 0]));
  function count(name: string | undefined, gain: number): void {
    if (name && gains.has(name)) gains.set(name, (gains.get(name) ?? 0) + gain);
  }
  const refuted = new Set<string>();
  for (const { after } of fixes) count(after.scenario.skill, 1);
  for (const regression of regressions) {
    const culprit = suspectsOf(regression).find((name) => gains.has(name));
    count(culprit, -1);
    if (culprit && canFailCheck(regression.after.scenario)) refuted.add(culprit);
  }

  const losing = [...gains].filter(([name, gain]) => gain < 0 && !refuted.has(name));
  if (losing.length === 0) return refuted;
  // A skill without examples loses messages to rivals that have them, so leaving out may not pay.
  const all = new Set([...refuted, ...losing.map(([name]) => name)]);
  return totalGrade(runWithout(all)) > totalGrade(runWithout(refuted)) ? all : refuted;
}

/** The skills that may have caused a regression, the likeliest first. */
function suspectsOf({ after: { scenario, wonInstead, leader } }: CaseChange): string[] {
  const isWanted = scenario.kind === "selection" && scenario.shouldSelect;
  const rivals = isWanted ? [wonInstead, leader?.name] : [];
  return [...rivals, scenario.skill].filter((name) => name !== undefined);
}

function totalGrade(results: readonly CaseResult[]): number {
  return results.reduce((total, result) => total + gradeOf(result), 0);
}
