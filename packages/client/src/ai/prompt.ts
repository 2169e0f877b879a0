import type { LanguageModelMiddleware } from "ai";
import type { Turn } from "./turn.ts";

type Prompt = Parameters<
  NonNullable<LanguageModelMiddleware["transformParams"]>
>[0]["params"]["prompt"];

/** Changes only what the model is sent. The call's messages stay as they were. */
export function promptMiddleware(turn: Turn): LanguageModelMiddleware {
  return {
    specificationVersion: "v3",
    transformParams: async ({ params }) => {
      // `activeTools` may have left the loader out, and the shortlist tells the model to call it.
      const canLoad = params.tools?.some(({ name }) => name === "load_skill");
      const prompt = withShortlist(params.prompt, canLoad ? turn.shortlistPrompt : "");
      return { ...params, prompt: withSystemText(prompt, turn.prompt) };
    },
  };
}

/** Adds to the last of the opening system messages, since some providers take only one. */
function withSystemText(prompt: Prompt, text: string): Prompt {
  if (text === "") return prompt;
  const index = prompt.findIndex(({ role }) => role !== "system") - 1;
  const system = prompt[index];
  if (system?.role !== "system") return [{ role: "system", content: text }, ...prompt];
  return prompt.with(index, { ...system, content: `${system.content}\n\n${text}` });
}

/** The shortlist changes with each message, so it stays out of the cached system prompt. */
function withShortlist(prompt: Prompt, text: string): Prompt {
  const index = prompt.findLastIndex(({ role }) => role === "user");
  const user = prompt[index];
  if (text === "" || user?.role !== "user") return prompt;
  return prompt.with(index, { ...user, content: [{ type: "text", text }, ...user.content] });
}
