import { randomUUID } from "node:crypto";
import { simulateReadableStream } from "ai";
import { MockLanguageModelV3 } from "ai/test";

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

/** A model for the AI SDK. In each user's turn it makes these tool calls, one a step, and then answers. */
export function scriptedModel(script: [tool: string, input: object][] = []) {
  const calls = [];

  function nextCall(options) {
    calls.push(options);
    const { prompt } = options;
    const turn = prompt.slice(prompt.findLastIndex(({ role }) => role === "user"));
    const [toolName, input] = script[turn.filter(({ role }) => role === "assistant").length] ?? [];
    if (!toolName) return undefined;
    return { type: "tool-call", toolCallId: randomUUID(), toolName, input: JSON.stringify(input) };
  }

  const finish = (call) => ({ usage, finishReason: { unified: call ? "tool-calls" : "stop" } });

  const model = new MockLanguageModelV3({
    async doGenerate(options) {
      const call = nextCall(options);
      return { content: [call ?? { type: "text", text: "Done." }], warnings: [], ...finish(call) };
    },
    async doStream(options) {
      const call = nextCall(options);
      const answer = [
        { type: "text-start", id: "1" },
        { type: "text-delta", id: "1", delta: "Done." },
        { type: "text-end", id: "1" },
      ];
      const chunks = [...(call ? [call] : answer), { type: "finish", ...finish(call) }];
      return { stream: simulateReadableStream({ chunks }) };
    },
  });

  /** What the model was sent at each step. */
  const steps = () =>
    calls.map(({ prompt, tools = [] }) => ({
      system: prompt.filter(({ role }) => role === "system").map(({ content }) => content),
      user: prompt
        .findLast(({ role }) => role === "user")
        .content.flatMap(({ text }) => text ?? []),
      tools: tools.map(({ name }) => name),
    }));

  return { model, steps };
}
