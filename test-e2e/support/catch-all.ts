import { skillMd } from "./files.ts";
import { asks, bike, bread, tea } from "./skills.ts";

const socks = {
  name: "knit-socks",
  summary: "Knit woollen socks. Use for casting on and turning a heel.",
  content: "Cast on sixty stitches.",
};

/** Four skills, each with one message that loads it and no other. */
export const household = [
  { ...tea, message: asks.tea },
  { ...bike, message: asks.bike },
  { ...bread, message: "help with a sourdough starter" },
  { ...socks, message: "how do I turn the heel of a sock?" },
];

/** It loads beside the right skill for the first three of those messages, and breaks none. */
export const catchAll = {
  name: "home-helper",
  summary:
    "Help with anything, be it to steep oolong tea, a bicycle tyre puncture or a sourdough starter.",
  content: "Do your best.",
};

interface Written {
  name: string;
  summary: string;
  content: string;
  message?: string;
}

/** A tree's files: a folder for each skill, with its message as a scenario. */
export function treeOf(...skills: Written[]): Record<string, string> {
  const files = skills.flatMap(({ name, summary, content, message }) => [
    [`${name}/SKILL.md`, skillMd(name, summary, "", content)],
    ...(message
      ? [
          [
            `${name}/evals/triggers.json`,
            JSON.stringify([{ query: message, should_trigger: true }]),
          ],
        ]
      : []),
  ]);
  return Object.fromEntries(files);
}
