import type { Config } from "@skillplane/service-kit";

/** The settings of an OpenAI-compatible server. */
export interface ModelEndpoint {
  url: string;
  model: string;
  key: string | undefined;
  timeoutMs: number;
  /** The budget of tokens for one attempt at a job. */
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

export function endpointOf(config: Config): ModelEndpoint | undefined {
  const { SKILLPLANE_MODEL_URL: url, SKILLPLANE_MODEL: model } = config;
  if (url === undefined || model === undefined) return undefined;
  const { SKILLPLANE_MODEL_KEY: key, SKILLPLANE_MODEL_TOKENS: tokens } = config;
  const timeoutMs = Math.ceil(config.SKILLPLANE_MODEL_TIMEOUT_SECONDS * 1000);
  return { url, model, key, timeoutMs, tokens };
}
