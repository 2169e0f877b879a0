import { setTimeout as sleep } from "node:timers/promises";
import { loadModel } from "@skillplane/encoder/model";
import { messageTexts } from "@skillplane/selector";
import { median, report, timed } from "../measure.ts";
import type { Scene } from "./scene.ts";
import type { Router } from "./semantic-router.ts";

const WARM_UP = 30;
const MESSAGES_PER_TURN = 10;
/** PyTorch's threads spin for a while after their work, which would slow the next side. */
const PAUSE_MS = 250;

/** The sides take turns, so that a busy moment of the machine falls on all. */
export async function measureLatency(scene: Scene, router: Router): Promise<{ capacity: number }> {
  const { size, messages, overNats, overHttp } = scene;
  const model = await loadModel(scene.modelFolder);
  let fallbacks = 0;
  const selecting = (client: Scene["overNats"]) => (message: string) =>
    timed(async () => {
      if (!(await client.select({ message })).scorer.startsWith("hybrid")) fallbacks++;
    });
  const sides: Record<string, (message: string) => Promise<number>> = {
    "bare encoding of the message": (message) => timed(() => model.encode(message)),
    "bare encoding of the texts that are scored": (message) =>
      timed(async () => {
        for (const text of messageTexts({ message })) await model.encode(text);
      }),
    "selection over NATS": selecting(overNats),
    "selection over HTTP": selecting(overHttp),
    "semantic-router, in process": async (message) => (await router.route(message)).ms,
  };

  const times = Object.values(sides).map((): number[] => []);
  for (const time of Object.values(sides)) {
    for (const message of messages.slice(0, WARM_UP)) await time(message);
  }
  for (let first = 0; first < messages.length; first += MESSAGES_PER_TURN) {
    for (const [side, time] of Object.values(sides).entries()) {
      await sleep(PAUSE_MS);
      for (const message of messages.slice(first, first + MESSAGES_PER_TURN)) {
        times[side].push(await time(message));
      }
    }
  }
  await model.close();

  const [bare, , , , peer] = times.map(median);
  const rows = Object.keys(sides).map((title, side) => {
    const ms = median(times[side]);
    const row = { "median (ms)": ms, "mean (ms)": mean(times[side]) };
    return [title, { ...row, "÷ bare encoding": ms / bare, "semantic-router ÷": peer / ms }];
  });
  report(`One of ${messages.length} messages at a time, ${size} skills`, Object.fromEntries(rows));
  if (fallbacks > 0) console.log(`${fallbacks} selections came from words, which flatters these.`);
  return { capacity: 1000 / mean(times[1]) };
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}
