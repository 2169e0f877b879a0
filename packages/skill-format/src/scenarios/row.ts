import { isJsonObject } from "@skillplane/contracts";

const VERBS = ["trigger", "select", "fire", "activate"];

/** What a file's columns or keys can mean, and their spellings less case and punctuation. */
const SPELLINGS = {
  message: [
    ...["query", "message", "prompt", "input", "usermessage", "text", "question", "utterance"],
    ...["userprompt", "userquery", "userinput", "userrequest", "request", "task", "intent"],
  ],
  shouldSelect: VERBS.map((verb) => `should${verb}`),
  shouldNotSelect: VERBS.map((verb) => `shouldnot${verb}`),
  /** These mean `should_trigger` only if they hold true or false. */
  triggers: [
    ...["trigger", "triggers", "expecttrigger", "expectedtrigger"],
    ...["shouldinvoke", "shouldload", "shouldmatch", "shoulduse", "shoulduseskill"],
  ],
  /** It may hold a label, as in `"type": "should_not_trigger"`. */
  kind: ["type", "kind", "label", "category"],
  skill: ["skill", "skillname", "targetskill"],
  expectedSkills: [
    ...["expectedskill", "expectedskills", "expectskill", "expectskills"],
    ...["correctskill", "correctskills", "goldskill", "goldskills"],
  ],
  forbiddenSkills: ["forbiddenskill", "forbiddenskills"],
  expected: ["expected", "expect"],
  forbidden: ["forbidden", "forbid", "reject"],
  fair: ["fair", "ambiguouswith", "acceptableskills"],
  variables: ["variables"],
  modelLabelled: ["modellabelled", "modellabeled"],
  outputTest: [
    ...["assertions", "expectations", "expectedoutput", "expectedbehavior", "expectedbehaviour"],
    ...["groundtruth", "assert", "graders", "rubric"],
  ],
};

const KNOWN_KEYS = new Set(Object.values(SPELLINGS).flat());
const RESEMBLES_LABEL = /^should(?:not)?(?:trig|activ)|^expect.*(?:skill(?:names?)?|oneof)$/;

export type Column = keyof typeof SPELLINGS;
export type Cells = Partial<Record<Column, unknown>> & {
  /** A key or a type that looks like a label and is none, such as `should_triger`. */
  unknownLabel?: string;
};

/** One line or item of a scenario file, whatever the file's format. */
export interface Row {
  /** Such as "line 3". No two rows of a file have the same. */
  location: string;
  cells: Cells;
  /** It is a message alone, with no keys. */
  isText?: boolean;
  /** The key of the list that it is in. */
  list?: string | undefined;
  /** The key or name that its list stands under, which may be a skill's. */
  group?: string | undefined;
}

export interface FileRows {
  rows: Row[];
  /** The skill that the file as a whole says it tests. */
  skill?: string | undefined;
  /** The file has a CSV header or an empty list, and no rows. */
  isBlank: boolean;
}

/** Of two keys that mean the same, the one listed first above counts. */
export function cellsOf(entries: [key: string, value: unknown][]): Cells {
  const flat = entries.flatMap(flattened);
  const given = new Map(flat.map(([key, value]) => [plainKey(key), value]));
  const cells: Cells = {};
  for (const [column, spellings] of Object.entries(SPELLINGS)) {
    const spelling = spellings.find((known) => given.has(known));
    if (spelling) cells[column as Column] = given.get(spelling);
  }
  const words = [
    ...flat.map(([key]) => key),
    ...(typeof cells.kind === "string" ? [cells.kind] : []),
  ];
  const unknownLabel = words.find(isUnknownLabel);
  return unknownLabel === undefined ? cells : { ...cells, unknownLabel };
}

/** Lifts the keys of `inputs: {prompt}` and `expected: {should_trigger}` into their row. */
function flattened([key, value]: [string, unknown]): [string, unknown][] {
  if (!isJsonObject(value)) return [[key, value]];
  const inner = Object.entries(value);
  if (/^(?:inputs?|vars)$/i.test(key)) {
    return inner.filter(([name]) => SPELLINGS.message.includes(plainKey(name)));
  }
  if (!/^expect(?:ed)?$/i.test(key)) return [[key, value]];
  return inner.map(([name, cell]) => {
    if (/^(?:skill|trigger)$/i.test(name)) return [`expected_${name}`, cell];
    return [/^should/i.test(name) ? name : "expectations", cell];
  });
}

function isUnknownLabel(word: string): boolean {
  return RESEMBLES_LABEL.test(plainKey(word)) && !KNOWN_KEYS.has(plainKey(word));
}

export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

export function isFilled(cell: unknown): boolean {
  return (cell ?? "") !== "";
}
