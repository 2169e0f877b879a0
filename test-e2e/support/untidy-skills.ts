import { skillMd } from "./files.ts";

export const tidy = {
  "tides/SKILL.md": `\uFEFF${skillMd("tides", "Predicts tides for a harbour.")}`.replaceAll(
    "\n",
    "\r\n",
  ),
  "tides/references/50% & more #1.md": "High water is at noon.",
  "tides/references/ports/brügge.md": "Add ten minutes.",
  "tides/assets/chart.dat": Buffer.from([0, 255, 1]),
};

/** Skills that Skillplane reads, and that strict clients drop without a word. */
export const untidy = {
  "colon/SKILL.md": skillMd("colon", "Use when: a colon is not quoted."),
  "long/SKILL.md": skillMd("long", "Goes on 🌊. ".repeat(200).trim()),
  "nameless/SKILL.md": "---\ndescription: Has no name.\n---\n\nSteps.\n",
  "numbered/SKILL.md": skillMd("numbered", "Has numbers.", "metadata:\n  version: 1.5\n  a: [b]\n"),
};
