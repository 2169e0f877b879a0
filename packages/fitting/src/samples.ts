import { hash } from "node:crypto";
import {
  type LabelledMessage,
  readDrafted,
  readMessages,
  readSkills,
  splitExamples,
} from "@skillplane/labelled-sets";
import { type LoadedSkill, needsNone, plainSkill } from "@skillplane/selector";
import turns from "./follow-ups.json" with { type: "json" };

export const FOLDS = 5;

/** The set of messages that need no skill, but contain a word of some skill's name. */
export const OTHER_SENSES = "other senses";

/** The set of long skills whose examples mostly repeat the words that they have anyway. */
export const ECHOING_EXAMPLES = "dev-skills, half with examples";

export interface SampleRow extends LabelledMessage {
  /** The group that it is measured in. */
  set: string;
  /** How much it counts in a fit. */
  weight: number;
  /** All rows about one skill share a fold, so that none is measured by weights that saw the skill. */
  fold: number;
}

/** A catalogue, and the messages that are asked of it. */
export interface Sample {
  skills: LoadedSkill[];
  rows: SampleRow[];
}

/** For each size: how many random partitions are made, and how many negative rows each gets. */
const SMALL_CATALOGUES = [
  { size: 1, partitions: 1, negatives: 3, weight: 0.3 },
  { size: 5, partitions: 2, negatives: 12, weight: 0.4 },
  { size: 20, partitions: 2, negatives: 50, weight: 0.4 },
];

/** How much more a message counts when its skill has no examples and its rivals do. */
const BYSTANDER_WEIGHT = 1.5;

/** `dev-work` looks most like real traffic, and so weighs most. */
export function readSamples(): Sample[] {
  const work = readSkills("dev-work").map(plainSkill);
  const tools = readSkills("dev-tools").map(plainSkill);
  const drafted = readDrafted("dev-work");
  const shortest = shortestOf(drafted);
  const typed = readMessages("dev-work", "typed");
  const people = readMessages("dev-work", "people");
  const chat = readMessages("dev-chat");
  const followUps = turns.followUps.map((query) => ({ id: query, query, expected: [] }));
  const toolRows = readMessages("dev-tools");
  const toolSplit = splitExamples(toolRows, 10);
  const skills = readSkills("dev-skills").map(plainSkill);
  const skillRows = readMessages("dev-skills");
  const skillSplit = splitExamples(
    skillRows.filter(({ expected }) => expected.length > 0),
    3,
  );
  const withExamples = work.map((skill) => givenExamples(skill, drafted.get(skill.name)));
  const draftedRows = [...drafted].flatMap(([name, examples]) =>
    examples.map((query, number) => ({ id: `${name}-${number}`, query, expected: [name] })),
  );

  return [
    {
      skills: work,
      rows: [
        ...inSet("typed", 2, typed),
        ...inSet("people", 3, people),
        ...inSet("drafted", 0.2, draftedRows),
        ...inSet("two requests", 0.5, pairsOfRequests(typed)),
      ],
    },
    {
      skills: withExamples,
      rows: [...inSet("typed, examples", 0.7, typed), ...inSet("people, examples", 0.7, people)],
    },
    {
      skills: work.map((skill) => givenExamples(skill, shortest.get(skill.name))),
      rows: [
        ...inSet("typed, one example", 0.5, typed),
        ...inSet("people, one example", 0.5, people),
        ...inSet("dev-chat, one example", 0.5, chat),
      ],
    },
    halfWithExamples("typed, half with examples", 0.7, work, drafted, typed),
    halfWithExamples("typed, half with one example", 0.4, work, shortest, typed),
    halfWithExamples(
      "dev-tools, half with examples",
      0.04,
      tools,
      toolSplit.examples,
      toolSplit.rest,
    ),
    halfWithExamples(ECHOING_EXAMPLES, 2, skills, skillSplit.examples, skillSplit.rest),
    {
      skills,
      rows: [...inSet("dev-skills", 1.2, skillRows), ...inSet("dev-chat", 0.7, chat)],
    },
    { skills: tools, rows: inSet("dev-tools", 0.05, toolRows) },
    ...smallCatalogues(work, typed, people),
    ...oneLineCatalogues(work, typed, [...people, ...chat, ...followUps]),
  ];
}

/**
 * Gives examples to every second skill, so that the fit learns not to let those win the messages of
 * skills without any. Those messages weigh more, since their skill's author would not notice the
 * loss.
 */
function halfWithExamples(
  set: string,
  weight: number,
  plain: LoadedSkill[],
  examples: Map<string, string[]>,
  rows: LabelledMessage[],
): Sample {
  const skills = plain.map((skill, at) =>
    at % 2 === 0 ? givenExamples(skill, examples.get(skill.name)) : skill,
  );
  const isForTheRest = asksFor(skills.filter(({ triggers }) => triggers.examples.length === 0));
  return {
    skills,
    rows: rows.flatMap((row) =>
      inSet(set, isForTheRest(row) ? BYSTANDER_WEIGHT * weight : weight, [row]),
    ),
  };
}

/** A team's first example is often a few words, and every one of those matches strongly. */
function shortestOf(examples: Map<string, string[]>): Map<string, string[]> {
  const byLength = (a: string, b: string): number => a.length - b.length;
  return new Map([...examples].map(([name, own]) => [name, own.toSorted(byLength).slice(0, 1)]));
}

export function givenExamples(skill: LoadedSkill, examples: string[] = []): LoadedSkill {
  return { ...skill, triggers: { ...skill.triggers, examples } };
}

export function foldOf(key: string): number {
  return Number.parseInt(hash("sha256", key).slice(0, 8), 16) % FOLDS;
}

/** The fit must see small catalogues too, or its threshold would suit only large ones. */
function smallCatalogues(
  work: LoadedSkill[],
  typed: LabelledMessage[],
  people: LabelledMessage[],
): Sample[] {
  return SMALL_CATALOGUES.flatMap(({ size, partitions, negatives, weight }) => {
    const catalogues = Array.from({ length: partitions }, (_, round) =>
      partition(work, size, `${round}`),
    );
    const of = size === 1 ? "1 skill" : `${size} skills`;
    return catalogues.flat().map((skills) => {
      const isOwn = asksFor(skills);
      const others = typed.filter((row) => !needsNone(row) && !isOwn(row));
      const typedRows = [
        ...typed.filter(isOwn),
        ...pick(typed.filter(needsNone), negatives, skills),
      ];
      const absent = inSet(`skill absent, ${of}`, weight / 2, pick(others, negatives, skills));
      return {
        skills,
        rows: [
          ...inSet(`typed, ${of}`, weight, typedRows),
          ...inSet(`people, ${of}`, weight, pick(people.filter(needsNone), negatives, skills)),
          ...absent.map((row) => ({ ...row, expected: [] })),
        ],
      };
    });
  });
}

/** A team's first skills are often a sentence each, and every word of those matches strongly. */
function oneLineCatalogues(
  work: LoadedSkill[],
  typed: LabelledMessage[],
  everyday: LabelledMessage[],
): Sample[] {
  const short = work.map((skill) => ({
    ...skill,
    summary: skill.summary.split(/(?<=[.!?:;])\s/, 1)[0] ?? "",
    content: "",
  }));
  const unneeded = [...typed, ...everyday].filter(needsNone);
  return [4, 16].flatMap((size) =>
    partition(short, size, "one line").map((skills) => {
      // Messages that use a name's word in another sense are too rare to be left to chance.
      const words = new Set(skills.flatMap(({ name }) => name.split("-")));
      const usesName = (row: LabelledMessage): boolean =>
        wordsOf(row).some((word) => word.length > 3 && words.has(word));
      const others = unneeded.filter((row) => !usesName(row));
      const rows = [...typed.filter(asksFor(skills)), ...pick(others, 8 * size, skills)];
      return {
        skills,
        rows: [
          ...inSet("one-line skills", 0.5, rows),
          ...inSet(OTHER_SENSES, 0.5, unneeded.filter(usesName)),
        ],
      };
    }),
  );
}

/** Terse requests for two skills, joined into one message. */
function pairsOfRequests(typed: LabelledMessage[]): LabelledMessage[] {
  const terse = typed.filter(({ style }) => style === "terse");
  const partners = shuffled(terse, ({ id }) => id);
  return terse.flatMap((first, at) => {
    const second = partners[at];
    if (!second || second === first) return [];
    return {
      id: `${first.id}+${second.id}`,
      query: `${first.query} and ${second.query}`,
      expected: [...first.expected, ...second.expected],
      fair: [...(first.fair ?? []), ...(second.fair ?? [])],
    };
  });
}

function inSet(set: string, weight: number, rows: LabelledMessage[]): SampleRow[] {
  return rows.map((row) => {
    const fold = foldOf(row.expected[0] ?? row.forbidden?.[0] ?? row.id);
    return { ...row, set, weight, fold };
  });
}

function wordsOf({ query }: LabelledMessage): string[] {
  return query.slice(0, 500).toLowerCase().split(/\W+/);
}

function asksFor(skills: LoadedSkill[]): (row: LabelledMessage) => boolean {
  return ({ expected }) => skills.some(({ name }) => expected.includes(name));
}

/** Splits the skills at random into catalogues of one size, and leaves out any that remain. */
function partition(skills: LoadedSkill[], size: number, seed: string): LoadedSkill[][] {
  const mixed = shuffled(skills, ({ name }) => `${seed} ${size} ${name}`);
  return Array.from({ length: Math.floor(mixed.length / size) }, (_, number) =>
    mixed.slice(number * size, (number + 1) * size),
  );
}

/** A random sample that differs between catalogues, but is the same in every run. */
function pick(rows: LabelledMessage[], count: number, skills: LoadedSkill[]): LabelledMessage[] {
  const seed = skills.map(({ name }) => name).join();
  return shuffled(rows, ({ id }) => `${id} ${seed}`).slice(0, count);
}

function shuffled<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, order: hash("sha256", keyOf(item)) }))
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .map(({ item }) => item);
}
