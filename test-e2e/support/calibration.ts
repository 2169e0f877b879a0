import type { Client } from "@skillplane/client";
import { isOutstanding } from "@skillplane/contracts";
import { expect } from "vitest";
import { bike, bread, createSkills, tea } from "./skills.ts";

export const LONG_POLL = { timeout: 45_000, interval: 100 };

/** Its words are all over the messages of people who need `fix-puncture`. */
export const thief = {
  name: "mountain-bike-trail-ride",
  summary: "Plan a mountain bike trail ride. Use for routes, climbs and maps of a trail.",
  content: "Pick a loop, then check the weather.",
};

export const punctures = [
  "puncture on my mountain bike trail ride",
  "got a puncture halfway through a mountain bike trail ride",
  "how do I deal with a puncture during a mountain bike trail ride",
  "second puncture this week, both on a mountain bike trail ride",
  "a thorn gave me a puncture on today's mountain bike trail ride",
  "slow puncture after yesterday's mountain bike trail ride",
];

export const routes = [
  "plan a mountain bike trail ride for Sunday",
  "which trail has the gentlest climbs for a mountain bike",
  "show me maps and routes for a trail ride",
];

/** `brew-tea` misses them all, until it is calibrated. */
export const matcha = [
  "whisk matcha powder",
  "how to whisk matcha",
  "matcha powder clumps when I whisk",
  "whisk ceremonial matcha",
  "which matcha powder for a latte",
  "whisk a matcha latte",
  "sift ceremonial matcha powder",
  "store matcha powder",
];

export const should = (messages: string[], shouldSelect = true) =>
  messages.map((message) => ({ kind: "selection" as const, message, shouldSelect }));

/** Three skills, of which `fix-puncture` has scenarios that pass. */
export async function createVictim(client: Client) {
  await createSkills(client);
  await client.addScenarios({ name: bike.name, scenarios: should(punctures) });
}

export async function endOf(client: Client, { id }: { id: string }) {
  await expect.poll(async () => isOutstanding(await client.getJob({ id })), LONG_POLL).toBe(false);
  return client.getJob({ id });
}

export async function checkOf(client: Client, ref: string) {
  await expect
    .poll(async () => (await client.getImpact({ ref })).status, LONG_POLL)
    .not.toBe("pending");
  return client.getImpact({ ref });
}

/** Reports that each message should select the skill, accepts that, and gives the scenarios. */
export async function acceptAll(client: Client, name: string, messages: string[]) {
  const scenarios = [];
  for (const message of messages) {
    const { id } = await client.reportMessage({ name, message, shouldSelect: true });
    scenarios.push((await client.acceptReport({ id })).scenario);
  }
  return scenarios;
}

/** No word of it is in any skill, nor in another example. */
export const JARGON = "pinch snakebite";

/** `fix-puncture`, whose two scenarios are also its examples. It needs one of them to pass. */
export async function createTaughtVictim(client: Client) {
  const examples = [punctures[0] as string, JARGON];
  await createSkills(client, [tea, { ...bike, triggers: { examples } }, bread]);
  await client.addScenarios({ name: bike.name, scenarios: should(examples) });
}
