import { setImmediate as nextTurn } from "node:timers/promises";
import { type BatchLimits, batches } from "./batches.ts";

interface Call<In, Out> {
  item: In;
  resolve(result: Out): void;
  reject(error: unknown): void;
}

/**
 * Group commit: calls that arrive while one batch runs make up the next, so a lone call waits
 * for no timer and a crowd shares one write. Batches run one at a time, in order of arrival.
 *
 * `run` returns one result per item, in order. If it throws, every call in that batch fails, so
 * it should report the refusal of a single item as that item's result.
 */
export function batched<In, Out>(
  run: (items: In[]) => Promise<Out[]>,
  { maxItems, weight }: BatchLimits<In> = {},
): (item: In) => Promise<Out> {
  const waiting: Call<In, Out>[] = [];
  const callLimits: BatchLimits<Call<In, Out>> = {
    maxItems,
    weight: weight && { max: weight.max, weigh: (call) => weight.weigh(call.item) },
  };
  let running = false;

  async function settle(calls: Call<In, Out>[]): Promise<void> {
    try {
      const results = await run(calls.map((call) => call.item));
      if (results.length !== calls.length) {
        throw new Error(`A batch of ${calls.length} items gave ${results.length} results.`);
      }
      for (const [index, result] of results.entries()) calls[index]?.resolve(result);
    } catch (error) {
      for (const call of calls) call.reject(error);
    }
  }

  async function drain(): Promise<void> {
    running = true;
    while (waiting.length > 0) {
      // Yields to the event loop, so that callers whose batch has just finished can join this one.
      await nextTurn();
      for (const calls of batches(waiting.splice(0), callLimits)) await settle(calls);
    }
    running = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (!running) void drain();
    });
}
