import {
  type CalibrationOutcome,
  type CaseResult,
  isFromReport,
  limits,
  type Scenario,
  scenarioText,
  type TunedParts,
  text,
} from "@skillplane/contracts";
import {
  type CalibrationEvidence,
  changeOf,
  gradeOf,
  holdOut,
  type LoadedSkill,
  overlapsOf,
  proposalOf,
  type TuningProposal,
  type VectorLookup,
} from "@skillplane/selector";
import { distinctScenarios, hasMarkupTag, scenarioOf } from "@skillplane/skill-format";
import { ChatModel } from "./chat-model.ts";
import { type ModelEndpoint, ModelFailure } from "./endpoint.ts";
import { draftQuestion, rewriteQuestion } from "./questions.ts";

const RIVALS_SHOWN = 5;
const CASES_SHOWN = 40;
const MOST_DRAFTS = 20;
const RATIONALE_CHARACTERS = 2000;

/** Has a language model rewrite one skill. A failure becomes a remark on the job, not an error. */
export class ModelOptimiser {
  readonly remarks: string[] = [];
  /** The scenarios whose messages the model has seen, and so may repeat. */
  readonly shown: Scenario[] = [];
  readonly #model: ChatModel;
  readonly #skill: LoadedSkill;
  readonly #notes: readonly string[];

  constructor(endpoint: ModelEndpoint, skill: LoadedSkill, notes: readonly string[]) {
    this.#model = new ChatModel(endpoint);
    this.#skill = skill;
    this.#notes = notes;
  }

  get tokens(): number {
    return this.#model.spent;
  }

  async draftScenarios(
    catalogue: Iterable<LoadedSkill>,
    vectors: VectorLookup | undefined,
  ): Promise<Scenario[]> {
    const skill = this.#skill;
    const others = new Map(Array.from(catalogue, (other) => [other.name, other]));
    const rivals = overlapsOf(skill, others.values(), vectors)
      .slice(0, RIVALS_SHOWN)
      .flatMap(({ skills: [, rival] }) => others.get(rival) ?? []);

    const drafts = await this.#try(async () => {
      const answer = await this.#model.ask(draftQuestion(skill, rivals));
      const should = draftsOf(skill.name, answer.shouldSelect, true);
      const all = distinctScenarios([...should, ...draftsOf(skill.name, answer.shouldNot, false)]);
      this.remarks.push(`The model drafted ${all.length} scenarios, marked as model-labelled.`);
      return all;
    });
    return drafts ?? [];
  }

  /** The model is shown only a part of the scenarios, so that the rest can judge it. */
  propose(evidence: CalibrationEvidence): Promise<TuningProposal | undefined> {
    const parts = holdOut(evidence);
    const shown = parts.seen
      .filter((result) => this.#concerns(result))
      .sort((a, b) => gradeOf(a) - gradeOf(b))
      .slice(0, CASES_SHOWN);
    this.shown.push(...shown.map(({ scenario }) => scenario));

    return this.#try(async () => {
      const answer = await this.#model.ask(rewriteQuestion(this.#skill, shown, this.#notes));
      const change = changeOf(this.#skill, this.#checked(answer));
      const rationale = answer.rationale.slice(0, RATIONALE_CHARACTERS).toWellFormed();
      this.remarks.push(`The model's rationale: ${rationale}`);
      return proposalOf([change], parts);
    });
  }

  /** Replaces the rationale of a rewrite that is not the one offered. */
  setAside(outcome: CalibrationOutcome): void {
    const why = outcome.offered ? "The built-in optimiser's triggers do better." : outcome.why;
    this.remarks.splice(-1, 1, `The model's rewrite was set aside. ${why}`);
  }

  #concerns(result: CaseResult): boolean {
    const { name } = this.#skill;
    const { scenario, wonInstead } = result;
    const isWanted = scenario.kind === "selection" && scenario.shouldSelect;
    return scenario.skill === name || (isWanted && wonInstead === name);
  }

  /** Refuses what the registry would, so that a candidate that is offered can be applied. */
  #checked(answer: { summary: string; content: string | null }): TunedParts {
    const summary = answer.summary.trim();
    const fits = text.min(1).max(limits.summaryCharacters).safeParse(summary).success;
    if (!fits || hasMarkupTag(summary)) {
      throw new ModelFailure("The model's summary is empty, too long or not plain text.");
    }
    const content = this.#notes.length > 0 && answer.content?.trim() ? answer.content : undefined;
    if (!text.optional().safeParse(content).success) {
      throw new ModelFailure("The model's content is not text.");
    }
    return {
      summary: summary === this.#skill.summary ? undefined : summary,
      content: content === this.#skill.content ? undefined : content,
    };
  }

  async #try<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      // This may enter an event, where a quote of an end user's report could not be erased.
      this.remarks.push(this.shown.some(isFromReport) ? error.summary : error.message);
      return undefined;
    }
  }
}

function draftsOf(skill: string, messages: string[], shouldSelect: boolean): Scenario[] {
  return messages
    .flatMap((written) => scenarioText.safeParse(written).data ?? [])
    .slice(0, MOST_DRAFTS)
    .map((message) =>
      scenarioOf(skill, { kind: "selection", message, shouldSelect, modelLabelled: true }),
    );
}
