import { type ExampleDraft, type JobEvent, shortList } from "@skillplane/contracts";
import { ChatModel } from "../../model/chat-model.ts";
import {
  BudgetSpent,
  type ModelEndpoint,
  ModelFailure,
  ModelOutage,
} from "../../model/endpoint.ts";
import { draftFrom } from "../../model/example-draft.ts";
import { type Brief, examplesQuestion } from "../../model/questions.ts";
import { shortId } from "../../streams.ts";
import { type Job, notesOf } from "../job.ts";
import type { KeptDrafts } from "./kept-drafts.ts";

/** After this many in a row, the next skill is unlikely to fare better, and each can take minutes. */
const MOST_OUTAGES = 3;
const BASIS_DIGITS = 16;

interface Drafting {
  job: Job;
  briefs: readonly Brief[];
  /** Its `tokens` are the budget of the whole job. */
  endpoint: ModelEndpoint;
  kept: KeptDrafts;
  record(event: JobEvent): Promise<void>;
  signal: AbortSignal;
}

export interface Drafts {
  bySkill: Map<string, ExampleDraft>;
  remarks: string[];
}

/** Asks the model about one skill at a time, and records each answer before it asks again. */
export async function draftAll(drafting: Drafting): Promise<Drafts> {
  const { job, briefs, endpoint, kept, record, signal } = drafting;
  const { id } = job;
  const notes = notesOf(job);
  // The rivals are left out, or each new skill would outdate its neighbours' drafts.
  const basisOf = ({ skill }: Brief): string => shortId([skill, notes], BASIS_DIGITS);

  const bySkill = new Map<string, ExampleDraft>();
  for (const brief of briefs) {
    const draft = kept.find(brief.skill.name, basisOf(brief));
    if (draft) bySkill.set(brief.skill.name, draft);
  }
  const reused = [...bySkill.keys()];
  const plan = { id, skills: briefs.length, reused, budget: endpoint.tokens };
  await record({ type: "CalibrationDraftingStarted", data: plan });

  const model = new ChatModel(endpoint, { spent: job.tokens, signal });
  const failures = new Map<string, string[]>();
  let outages = 0;
  let whyStopped: string | undefined;
  for (const brief of briefs.filter(({ skill }) => !bySkill.has(skill.name))) {
    const skill = brief.skill.name;
    const spentBefore = model.spent;
    const answer = await askForDraft(model, brief, notes);
    if (answer instanceof BudgetSpent) {
      whyStopped = `The budget of ${endpoint.tokens} tokens has no room for another skill.`;
      break;
    }

    const draft = answer instanceof ModelFailure ? null : answer;
    const data = { id, skill, basis: basisOf(brief), draft, tokens: model.spent - spentBefore };
    await record({ type: "CalibrationDrafted", data });
    if (answer instanceof ModelFailure) {
      failures.set(answer.message, [...(failures.get(answer.message) ?? []), skill]);
    } else {
      bySkill.set(skill, answer);
    }

    outages = answer instanceof ModelOutage ? outages + 1 : 0;
    if (outages === MOST_OUTAGES) {
      whyStopped = `Drafting stopped, since the model's endpoint failed ${outages} times in a row.`;
      break;
    }
  }
  return { bySkill, remarks: remarksOn(briefs.length, bySkill.size, failures, whyStopped) };
}

async function askForDraft(
  model: ChatModel,
  brief: Brief,
  notes: readonly string[],
): Promise<ExampleDraft | ModelFailure> {
  try {
    return draftFrom(await model.ask(examplesQuestion(brief, notes)));
  } catch (error) {
    if (error instanceof ModelFailure) return error;
    throw error;
  }
}

/** `failures` holds the skills that got no draft, by cause. */
function remarksOn(
  skills: number,
  drafted: number,
  failures: ReadonlyMap<string, string[]>,
  whyStopped: string | undefined,
): string[] {
  const remarks = [
    `The model drafted examples, and model-labelled scenarios to judge them, for ${drafted} of ${skills} skills that had no examples.`,
    ...Array.from(failures, ([cause, names]) => `No draft for ${shortList(names)}: ${cause}`),
  ];
  if (whyStopped) remarks.push(whyStopped);
  if (drafted < skills)
    remarks.push("Calibrate all skills again to draft the rest. What is drafted is kept.");
  return remarks;
}
