/** What a file's columns or keys can mean, and their spellings less case and punctuation. */
const SPELLINGS = {
  message: ["query", "message", "prompt", "input", "usermessage", "text"],
  shouldSelect: ["shouldtrigger", "shouldselect", "shouldfire"],
  skill: ["skill", "skillname"],
  expected: ["expected"],
  forbidden: ["forbidden"],
  variables: ["variables"],
  modelLabelled: ["modellabelled", "modellabeled"],
  outputTest: ["expectedoutput", "expectations", "assertions"],
};

export type Column = keyof typeof SPELLINGS;
export type Cells = Partial<Record<Column, unknown>>;

/** One line or item of a scenario file, whatever the file's format. */
export interface Row {
  /** Such as "line 3". */
  location: string;
  cells: Cells;
}

/** Of two keys that mean the same, the one listed first above counts. */
export function cellsOf(entries: [key: string, value: unknown][]): Cells {
  const given = new Map(entries.map(([key, value]) => [plainKey(key), value]));
  const cells: Cells = {};
  for (const [column, spellings] of Object.entries(SPELLINGS)) {
    const spelling = spellings.find((known) => given.has(known));
    if (spelling) cells[column as Column] = given.get(spelling);
  }
  return cells;
}

export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Whether a row has the shape of a scenario, rather than of an output test or other data. */
export function isScenarioRow(cells: Cells): boolean {
  if ("variables" in cells && "expected" in cells) return true;
  return "shouldSelect" in cells;
}
