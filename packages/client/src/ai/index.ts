// `@skillplane/client/ai`: skills for the Vercel AI SDK. Its model middleware cannot add a tool that
// runs, so this gives a call its tools, and a `prepareStep` that puts the middleware on each step.

import {
  gateway,
  type LanguageModel,
  type ModelMessage,
  type PrepareStepFunction,
  type StopCondition,
  type Tool,
  type ToolSet,
  wrapLanguageModel,
} from "ai";
import { type Client, type SkillTool, skillTools } from "../index.ts";
import { promptMiddleware } from "./prompt.ts";
import { lastUserMessage, type SelectOptions, selectTurn, type Turn } from "./turn.ts";

type Loaders = Record<"load_skill" | "read_skill_resource", Tool<unknown, string>>;

export interface SkillSettings<Tools extends ToolSet> {
  tools: Tools;
  prepareStep: PrepareStepFunction<Tools>;
  stopWhen: StopCondition<Tools> | StopCondition<Tools>[];
}

export interface SkillOptions<Tools extends ToolSet>
  extends SelectOptions,
    Partial<Omit<SkillSettings<Tools & Loaders>, "tools">> {
  /** The agent's own tools. */
  tools?: Tools;
}

/** `ToolLoopAgent`'s default. `generateText`'s, one step, would stop right after `load_skill`. */
const MAX_STEPS = 20;

/**
 * Settings to spread into `generateText`, `streamText` or a `ToolLoopAgent`. They select once for
 * each user's turn, add the prompt, and give the model the loader tools. Pass your own `tools`,
 * `prepareStep` and `stopWhen` here, since the result takes their place.
 */
export function withSkills<Tools extends ToolSet = Record<never, never>>(
  client: Client,
  options: SkillOptions<Tools> = {},
): SkillSettings<Tools & Loaders> {
  const { tools, prepareStep, stopWhen, ...selecting } = options;
  // A call's steps and tools all get the same message objects, which tells concurrent calls apart.
  const turns = new WeakMap<ModelMessage, Turn>();

  function turnIn(messages: ModelMessage[]): Turn | undefined {
    const message = lastUserMessage(messages);
    return message && turns.get(message);
  }

  function remember(messages: ModelMessage[], turn: Turn): void {
    const message = lastUserMessage(messages);
    if (message) turns.set(message, turn);
  }

  const loaders = loaderTools(client, selecting.agent, (messages) => turnIn(messages)?.session);
  return {
    tools: { ...(tools as Tools), ...loaders },
    stopWhen: stopWhen ?? (({ steps }) => steps.length >= MAX_STEPS),
    prepareStep: async (step) => {
      const prepared = await prepareStep?.(step);
      const begun = step.stepNumber > 0 ? turnIn(step.messages) : undefined;
      const turn = begun ?? (await selectTurn(client, step.messages, selecting));
      if (!turn) return prepared;

      remember(step.messages, turn);
      // From version 7 on, tools and later steps get the messages that `prepareStep` returned.
      if (prepared?.messages) remember(prepared.messages, turn);
      const model = resolved(prepared?.model ?? step.model);
      return {
        ...prepared,
        model: wrapLanguageModel({ model, middleware: promptMiddleware(turn) }),
      };
    },
  };
}

function loaderTools(
  client: Client,
  agent: string | undefined,
  sessionOf: (messages: ModelMessage[]) => string | undefined,
): Loaders {
  const entries = skillTools(client).map(({ name, description, schema }) => {
    const loader: Tool<unknown, string> = {
      description,
      inputSchema: schema,
      execute: (input, { messages }) => {
        const scoped = skillTools(client, { agent, session: sessionOf(messages) });
        return (scoped.find((each) => each.name === name) as SkillTool).run(input);
      },
    };
    return [name, loader];
  });
  return Object.fromEntries(entries);
}

/** The AI SDK resolves a model's id after `prepareStep`, but only a resolved model can be wrapped. */
function resolved(model: LanguageModel): Parameters<typeof wrapLanguageModel>[0]["model"] {
  if (typeof model === "string") {
    return resolved((globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model));
  }
  if (model.specificationVersion === "v2") {
    throw new TypeError(`Upgrade the provider of ${model.modelId}: it is for version 5 of ai.`);
  }
  return model;
}
