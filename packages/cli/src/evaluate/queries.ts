import { attachments, isJsonObject, Problem, skillName, userMessage } from "@skillplane/contracts";
import { z } from "zod";
import { warn } from "../terminal/output.ts";
import { readJsonLines } from "./json-lines.ts";

export const queryRow = z.object({
  id: z.union([z.string(), z.number().transform(String)]),
  query: userMessage,
  expected: z.array(skillName).default([]),
  fair: z.array(skillName).optional(),
  forbidden: z.array(skillName).optional(),
  style: z.string().optional(),
  attachments: attachments.optional(),
});

/** The keys of other tools' files that mean one of ours. */
const SYNONYMS = new Map([
  ["question", "query"],
  ["prompt", "query"],
  ["expected_skill", "expected"],
  ["expected_skills", "expected"],
  ["forbidden_skills", "forbidden"],
]);
const RESEMBLES_LABEL = /expect|skill|label|trigger|should|gold|target|answer|truth/i;

/**
 * A row with no label counts as one that needs no skill. So a label under a key that is not read
 * would give figures that look right and are not, and no key is passed over in silence.
 */
export async function readQueries<S extends z.ZodType>(
  path: string,
  schema: S,
): Promise<z.output<S>[]> {
  const renamed = new Map<string, string>();
  const unread = new Set<string>();
  let isLabelled = false;

  function withOwnKeys(given: unknown): unknown {
    if (!isJsonObject(given)) return given;
    const row = { ...given };
    for (const [key, value] of Object.entries(given)) {
      if (Object.hasOwn(queryRow.shape, key)) continue;
      const own = SYNONYMS.get(key);
      if (own === undefined || own in row) {
        unread.add(key);
      } else {
        row[own] = own === "query" ? value : [value ?? []].flat();
        renamed.set(key, own);
      }
    }
    isLabelled ||= "expected" in row || "forbidden" in row;
    return row;
  }

  const rows = await readJsonLines(path, z.preprocess(withOwnKeys, schema));
  const label = [...unread].find((key) => RESEMBLES_LABEL.test(key));
  if (label !== undefined && !isLabelled) {
    const message = `${path}: ${JSON.stringify(label)} is not read, so no row has a label. List each row's skills in "expected".`;
    throw new Problem("invalid_input", message);
  }
  for (const [key, own] of renamed)
    warn(`${path}: "${key}" is not a key of eval, and was taken for "${own}".`);
  for (const key of unread) warn(`${path}: ${JSON.stringify(key)} is not read.`);
  return rows;
}
