import { jsonOrUndefined } from "@skillplane/contracts";
import { z } from "zod";
import { BudgetSpent, type ModelEndpoint, ModelFailure } from "./endpoint.ts";

/** English has about four bytes to a token, so this overestimates the tokens of a text. */
const BYTES_PER_TOKEN = 3;
const LEAST_ANSWER_TOKENS = 256;
const MOST_ANSWER_TOKENS = 8192;

const completion = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
    }),
  ),
  usage: z.object({ total_tokens: z.int().min(0) }).nullish(),
});

export interface Question<Answer> {
  name: string;
  instructions: string;
  /** Sent as JSON in a message of its own, so that no skill's text can pass for instructions. */
  material: object;
  answer: z.ZodType<Answer>;
  /** The question is not asked if fewer tokens than this are left, since the answer would be cut off. */
  leastAnswerTokens?: number;
}

/** An OpenAI-compatible model, with one job's budget of tokens. */
export class ChatModel {
  readonly #endpoint: ModelEndpoint;
  readonly #signal: AbortSignal | undefined;
  #spent: number;

  /** `spent` is what the job has used before. The signal ends a request that is under way. */
  constructor(
    endpoint: ModelEndpoint,
    { spent = 0, signal }: { spent?: number; signal?: AbortSignal } = {},
  ) {
    this.#endpoint = endpoint;
    this.#spent = spent;
    this.#signal = signal;
  }

  get spent(): number {
    return this.#spent;
  }

  async ask<Answer>(question: Question<Answer>): Promise<Answer> {
    const {
      name,
      instructions,
      material,
      answer,
      leastAnswerTokens = LEAST_ANSWER_TOKENS,
    } = question;
    const schema = z.toJSONSchema(answer);
    const shape = `Answer with one JSON object of this schema: ${JSON.stringify(schema)}`;
    const messages = [
      { role: "system" as const, content: `${instructions}\n\n${shape}` },
      { role: "user" as const, content: JSON.stringify(material) },
    ];
    const promptTokens = estimateTokens(JSON.stringify(messages));
    const budget = this.#endpoint.tokens;
    const room = Math.min(budget - this.#spent - promptTokens, MOST_ANSWER_TOKENS);
    if (room < leastAnswerTokens) {
      throw new BudgetSpent(
        `The question does not fit the budget of ${budget} tokens (SKILLPLANE_MODEL_TOKENS).`,
      );
    }

    // Loaded on first use, since most servers have no model configured.
    const { createCompletion } = await import("./openai-client.ts");
    const request = {
      model: this.#endpoint.model,
      messages,
      max_completion_tokens: room,
      response_format: {
        type: "json_schema" as const,
        json_schema: { name, strict: true, schema },
      },
    };
    const body = await createCompletion(this.#endpoint, request, this.#signal);
    const { choices, usage } = completion.safeParse(jsonOrUndefined(body)).data ?? {};
    this.#spent += usage?.total_tokens ?? promptTokens + estimateTokens(body);
    const choice = choices?.[0];
    if (choice?.message.refusal) throw new ModelFailure("The model refused to answer.");
    if (choice?.finish_reason === "length") {
      throw new ModelFailure("The model's answer was cut off at the limit of tokens.");
    }
    const parsed = answer.safeParse(jsonOrUndefined(jsonIn(choice?.message.content ?? ""))).data;
    if (!parsed) throw new ModelFailure("The model's answer is not the JSON asked for.");
    return parsed;
  }
}

/** Some models put their JSON in a code fence, or after their reasoning in a `<think>` block. */
function jsonIn(reply: string): string {
  // Models often omit `<think>`. If the reply starts as JSON, a `</think>` is part of a string.
  const answer = /^\s*[{`]/.test(reply) ? reply : reply.replace(/^.*?<\/think>/s, "");
  return answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1);
}

function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}
