import { skillArchived } from "@skillplane/catalogue";
import {
  limits,
  type Operations,
  type Output,
  type ParsedInput,
  Problem,
  parseReference,
  type Scenario,
} from "@skillplane/contracts";
import {
  type ChangedCatalogue,
  compareCatalogues,
  type PlanSource,
  planComparison,
  scenarioTexts,
  scorerOf,
  skillTexts,
} from "@skillplane/selector";
import { movedTo } from "../scenarios/scenario-edits.ts";
import type { WorkingCopy } from "../worker/working-copy.ts";
import { withoutReportedText } from "./reported-text.ts";
import { type Draft, readUploads } from "./uploads.ts";

type PreviewChange = Operations["previewChange"];

/** Tries the whole change at once, since its skills compete with each other too. */
export async function previewChange(
  copy: WorkingCopy,
  input: ParsedInput<PreviewChange> & { lacksEncoder: boolean },
): Promise<Output<PreviewChange>> {
  const drafts = await readUploads(copy, input);
  const changed = new Set(drafts.map(({ skill }) => skill.name));
  const vacated = [...input.archive, ...drafts.map(({ formerName }) => formerName)];
  const leaving = new Set(vacated.filter((name) => !changed.has(name)));

  const stored = await copy.scenarios.ofActive(copy.catalogue);
  const isUntouched = (name: string): boolean => !changed.has(name) && !leaving.has(name);
  const untouched = [...copy.catalogue.skills.keys()].filter(isUntouched);
  const plan = planComparison(
    {
      before: stored,
      after: [
        ...stored.filter(({ skill }) => isUntouched(skill)),
        ...drafts.flatMap(({ scenarios }) => scenarios),
      ],
      successors: new Map([
        ...untouched.map((name) => [name, name] as const),
        ...drafts.map(({ formerName, skill }) => [formerName, skill.name] as const),
      ]),
      changed,
      allowRemoved: input.allowRemoved,
    },
    movedTo,
  );

  // Without selection scenarios only the overlaps use vectors, and as advice they can do with words.
  const byWords = input.lacksEncoder && !plan.scenarios.some(({ kind }) => kind === "selection");
  if (!byWords) await encode(copy, stored, plan.scenarios, drafts);
  const vectors = byWords ? undefined : copy.vectors;

  const comparison = compareCatalogues(plan, { ...copy.source(), vectors }, () => {
    const { source, skills } = apply(copy, drafts, leaving);
    return { source: { ...source, vectors }, skills };
  });
  return {
    ...withoutReportedText({
      ...comparison,
      results: comparison.results.filter(({ scenario }) => changed.has(scenario.skill)),
    }),
    scorer: scorerOf(vectors),
    problems: drafts.flatMap(({ problems }) => problems),
  };
}

/** The vectors of what was uploaded are not stored, since the change may never be made. */
async function encode(
  copy: WorkingCopy,
  stored: readonly Scenario[],
  toRun: readonly Scenario[],
  drafts: readonly Draft[],
): Promise<void> {
  const { vectors } = copy;
  if (!vectors) return;
  await copy.encode({ allScenarios: stored });

  const texts = [...drafts.flatMap(({ skill }) => skillTexts(skill)), ...scenarioTexts(toRun)];
  const transient = [...new Set(texts)].filter((text) => !vectors(text));
  if (transient.length > limits.previewTexts) {
    const detail = `The change brings ${transient.length} new descriptions, examples and messages, and one preview encodes ${limits.previewTexts} at most. Change fewer skills at once.`;
    throw new Problem("limit_exceeded", detail);
  }
  await copy.encode({ transient });
}

function apply(
  copy: WorkingCopy,
  drafts: readonly Draft[],
  leaving: ReadonlySet<string>,
): ChangedCatalogue {
  for (const name of leaving) copy.replace(name, undefined);
  for (const { skill } of drafts) copy.replace(skill.name, skill);
  const source = copy.source();

  // Only the index has changed. The catalogue would still find an archived skill as a dependency,
  // and would find no version of a new one.
  const resolve: PlanSource["resolve"] = (written) => {
    const reference = parseReference(written);
    if (reference instanceof Problem) return reference;
    const { name } = reference;
    if (leaving.has(name)) return skillArchived(name);
    const isNew = copy.catalogue.skills.get(name)?.archived ?? true;
    return source.resolve(isNew ? name : written);
  };
  return { source: { ...source, resolve }, skills: copy.skills() };
}
