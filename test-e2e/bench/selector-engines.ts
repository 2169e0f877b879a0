import { create, insertMultiple, search } from "@orama/orama";
import { localSource, plainSkill, planSelection } from "@skillplane/selector";
import MiniSearch from "minisearch";
import { stem } from "porter2";
import { eng } from "stopword";
import bm25 from "wink-bm25-text-search";
import type { BenchSkill } from "./catalogue.ts";

/** Indexes the skills, and returns a function that says how many skills a message found. */
type Engine = (skills: BenchSkill[]) => Promise<(message: string) => number | Promise<number>>;

// The peers get the same stemmer and stop words as the selector, and similar weights.
const WEIGHTS = { name: 2.5, description: 1, content: 0.15 };
const FIELDS = ["name", "description", "content"] as const;
const STOP_WORDS = new Set(eng);
/** Three selected and five considered, as in a selection's reply. */
const RESULTS = 8;

const stems = new Map<string, string>();

function cachedStem(word: string): string {
  let stemmed = stems.get(word);
  if (stemmed === undefined) {
    stemmed = stem(word);
    stems.set(word, stemmed);
  }
  return stemmed;
}

function tokenize(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word)).map(cachedStem);
}

export const OURS = "Skillplane";

export const engines: Record<string, Engine> = {
  async [OURS](skills) {
    const source = localSource(
      skills.map(({ name, description, content }) =>
        plainSkill({ name, summary: description, content }),
      ),
    );
    return (message) => {
      const { selected, considered } = planSelection(source, { message }).plan;
      return selected.length + considered.length;
    };
  },

  async MiniSearch(skills) {
    const index = new MiniSearch({
      idField: "name",
      fields: [...FIELDS],
      tokenize,
      processTerm: (term) => term,
    });
    index.addAll(skills);
    return (message) => index.search(message, { boost: WEIGHTS }).slice(0, RESULTS).length;
  },

  async Orama(skills) {
    const index = create({
      schema: { name: "string", description: "string", content: "string" },
      sort: { enabled: false },
      components: {
        tokenizer: { language: "english", stemmer: cachedStem, stemming: true, stopWords: eng },
      },
    });
    await insertMultiple(index, skills);
    return async (term) =>
      (await search(index, { term, boost: WEIGHTS, limit: RESULTS })).hits.length;
  },

  async "wink-bm25"(skills) {
    const index = bm25();
    index.defineConfig({ fldWeights: WEIGHTS });
    index.definePrepTasks([tokenize]);
    for (const [id, skill] of skills.entries()) index.addDoc(skill, id);
    index.consolidate();
    return (message) => index.search(message, RESULTS).length;
  },
};
