import type { Client } from "@skillplane/client";

export const tea = {
  name: "brew-tea",
  summary: "Brew green, black or oolong tea. Use for steeping times and kettle temperatures.",
  content: "Warm the teapot, then steep the leaves.",
};
export const bike = {
  name: "fix-puncture",
  summary: "Repair a bicycle puncture. Use when a tyre is flat or an inner tube leaks.",
  content: "Lever off the tyre and patch the tube.",
};
export const bread = {
  name: "bake-sourdough",
  summary: "Bake sourdough bread. Use for starters, dough hydration and proofing a loaf.",
  content: "Feed the starter the night before.",
};

/** More skills fit `asks.tea` than the default budget loads, so some are always offered. */
export const manyTeas = ["english", "chinese", "indian", "kenyan", "turkish"].map((way) => ({
  name: `brew-${way}-tea`,
  summary: tea.summary,
  content: `Steep it the ${way} way.`,
}));

export const asks = {
  tea: "how long do I steep oolong tea?",
  bike: "my bicycle tyre has a puncture",
  bread: "my sourdough starter will not raise the loaf",
};

export async function createSkills(client: Client, skills = [tea, bike, bread]) {
  for (const skill of skills) await client.createSkill(skill);
}

export const namesOf = (reply: { selected: { name: string }[] }) =>
  reply.selected.map(({ name }) => name);
