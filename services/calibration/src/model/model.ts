import { z } from "zod";
import { type ChatReply, type Endpoint, ModelFailure, parseOrNothing, postChat } from "./chat.ts";

/** On the safe side for English, which takes about four. */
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
}

/** An OpenAI-compatible model, with one job's budget of tokens. */
export class Model {
  readonly #endpoint: Endpoint;
  #spent = 0;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  get spent(): number {
    return this.#spent;
  }

  async ask<Answer>({ name, instructions, material, answer }: Question<Answer>): Promise<Answer> {
    const schema = z.toJSONSchema(answer);
    const shape = `Answer with one JSON object of this schema: ${JSON.stringify(schema)}`;
    const messages = [
      { role: "system", content: `${instructions}\n\n${shape}` },
      { role: "user", content: JSON.stringify(material) },
    ];
    const promptTokens = estimateTokens(JSON.stringify(messages));
    const budget = this.#endpoint.tokens;
    const room = Math.min(budget - this.#spent - promptTokens, MOST_ANSWER_TOKENS);
    if (room < LEAST_ANSWER_TOKENS) {
      throw new ModelFailure(
        `The question does not fit the budget of ${budget} tokens (SKILLPLANE_MODEL_TOKENS).`,
      );
    }

    let reply = await postChat(this.#endpoint, {
      messages,
      max_completion_tokens: room,
      response_format: { type: "json_schema", json_schema: { name, strict: true, schema } },
    });
    if (reply.status === 400) {
      // Many compatible servers know only the older names.
      const format = { type: "json_object" };
      reply = await postChat(this.#endpoint, {
        messages,
        max_tokens: room,
        response_format: format,
      });
    }
    return this.#read(reply, answer, promptTokens);
  }

  #read<Answer>({ status, body }: ChatReply, shape: z.ZodType<Answer>, asked: number): Answer {
    // The body of an error may repeat the key, so it is not shown.
    if (status !== 200) throw new ModelFailure(`The model's endpoint answered ${status}.`);

    const { choices, usage } = parseOrNothing(completion, body) ?? {};
    this.#spent += usage?.total_tokens ?? asked + estimateTokens(body);
    const choice = choices?.[0];
    if (choice?.message.refusal) throw new ModelFailure("The model refused to answer.");
    if (choice?.finish_reason === "length") {
      throw new ModelFailure("The model's answer was cut off at the limit of tokens.");
    }
    const answer = parseOrNothing(shape, choice?.message.content ?? "");
    if (answer === undefined)
      throw new ModelFailure("The model's answer is not the JSON asked for.");
    return answer;
  }
}

function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}
