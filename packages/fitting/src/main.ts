// `npm run fit`: refits the selector's weights, and measures them on rows that they did not see.
// `samples.ts` says what they are fitted on, and `fit.ts` in what order.
import { writeFileSync } from "node:fs";
import { MODEL_ID } from "@skillplane/encoder";
import { skillTexts } from "@skillplane/selector";
import { CARRIED } from "./cross-validation.ts";
import { fit, sourceOf, textsToEncode } from "./fit.ts";
import { longSkillsWithExamples, paraphraseTexts, teamWithExamples } from "./paraphrases.ts";
import { plotTradeOff } from "./plot.ts";
import { printMeasures, printParaphrases, printTraining } from "./report.ts";
import { FOLDS, readSamples } from "./samples.ts";
import { encodeAll } from "./vectors.ts";

const samples = readSamples();
const teamsWithExamples = { short: teamWithExamples(), long: longSkillsWithExamples() };
console.error("Encoding what the cache lacks. The first time, that takes some minutes.");
const vectors = await encodeAll([
  ...textsToEncode(samples),
  ...skillTexts(CARRIED),
  ...Object.values(teamsWithExamples).flatMap(paraphraseTexts),
]);

console.error("Fitting.");
const model = fit(samples, vectors);
const { hybrid, words, directions } = model;
write("packages/selector/src/confidence/weights.json", json({ encoder: MODEL_ID, hybrid, words }));
write("packages/selector/src/confidence/directions.json", json(directions));

console.error("Fitting again without each fold.");
const models = Array.from({ length: FOLDS }, (_, fold) => fit(samples, vectors, fold));
const withMeaning = { samples, models, vectors };
const withWords = { samples, models, vectors: undefined };
printMeasures("hybrid", withMeaning);
printMeasures("words", withWords);
await printTraining("hybrid", withMeaning);
await printTraining("words", withWords);
for (const [length, skills] of Object.entries(teamsWithExamples)) {
  const subject = `paraphrases of one example, for ${length} skills`;
  printParaphrases(`hybrid, ${subject}`, sourceOf({ skills }, vectors, model));
  printParaphrases(`words, ${subject}`, sourceOf({ skills }, undefined, model));
}

const plot = await plotTradeOff([
  {
    name: "hybrid, with examples",
    validation: withMeaning,
    sets: ["typed, examples", "people, examples"],
  },
  { name: "hybrid", validation: withMeaning, sets: ["typed", "people"] },
  { name: "words", validation: withWords, sets: ["typed", "people"] },
]);
write("docs/loaded-against-wrong.svg", plot);

function json(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

function write(path: string, text: string): void {
  writeFileSync(new URL(`../../../${path}`, import.meta.url), `${text}\n`);
}
