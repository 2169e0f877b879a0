import type { Config } from "@skillplane/service-kit";

export const NO_MODEL =
  "No model is configured. Set SKILLPLANE_MODEL_URL and SKILLPLANE_MODEL on the server.";

/** The budgets of a job, unless SKILLPLANE_MODEL_TOKENS is set. */
const TOKENS_FOR_ONE_SKILL = 20_000;
const TOKENS_FOR_ALL_SKILLS = 1_000_000;

/** The settings of an OpenAI-compatible server. */
export interface ModelEndpoint {
  url: string;
  model: string;
  key: string | undefined;
  timeoutMs: number;
  /** The budget of tokens for a job. */
  tokens: number;
}

/** Why the model gave no usable answer. The message is shown with the job. */
export class ModelFailure extends Error {
  /** The message without the provider's own words, which may quote the request. */
  readonly summary: string;

  constructor(summary: string, providerMessage = "") {
    super(providerMessage ? `${summary} It said: ${providerMessage}` : summary);
    this.summary = summary;
  }
}

/** The endpoint failed in a way that has nothing to do with the question. */
export class ModelOutage extends ModelFailure {}

/** The question was not asked, since too little of the budget is left. */
export class BudgetSpent extends ModelFailure {}

export function endpointOf(config: Config): ModelEndpoint | undefined {
  const { SKILLPLANE_MODEL_URL: url, SKILLPLANE_MODEL: model } = config;
  if (url === undefined || model === undefined) return undefined;
  const { SKILLPLANE_MODEL_KEY: key, SKILLPLANE_MODEL_TOKENS: tokens = TOKENS_FOR_ONE_SKILL } =
    config;
  const timeoutMs = Math.ceil(config.SKILLPLANE_MODEL_TIMEOUT_SECONDS * 1000);
  return { url, model, key, timeoutMs, tokens };
}

/** For a job that drafts examples. A budget that was asked for can only lower the server's. */
export function draftingEndpointOf(config: Config, budget = Infinity): ModelEndpoint | undefined {
  const endpoint = endpointOf(config);
  const tokens = Math.min(budget, config.SKILLPLANE_MODEL_TOKENS ?? TOKENS_FOR_ALL_SKILLS);
  return endpoint && { ...endpoint, tokens };
}
