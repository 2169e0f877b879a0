import type { Client } from "@skillplane/client";
import { SKILLS_PER_READ, type SkillWithContent } from "@skillplane/contracts";
import { z } from "zod";

const PAGE_ROWS = 500;
const MAX_ROWS = 2000;

export const integer = z.coerce.number().int();

/** A filter that is sent empty is no filter. */
export const filter = z
  .string()
  .transform((value) => value || undefined)
  .optional();

export const paging = {
  limit: integer.default(PAGE_ROWS).transform((limit) => Math.min(Math.max(limit, 1), MAX_ROWS)),
  offset: integer.default(0).transform((offset) => Math.max(offset, 0)),
};

interface Page<Row> {
  rows: Row[];
  nextCursor: string | undefined;
}

/** The rows at an offset, from a list that is read by cursor. It reads no page past them. */
export async function rowsAt<Row>(
  { limit, offset }: { limit: number; offset: number },
  readPage: (request: { limit: number; cursor: string | undefined }) => Promise<Page<Row>>,
): Promise<Row[]> {
  const rows: Row[] = [];
  let toSkip = offset;
  let cursor: string | undefined;
  do {
    const page = await readPage({ limit: PAGE_ROWS, cursor });
    rows.push(...page.rows.slice(toSkip));
    toSkip = Math.max(0, toSkip - page.rows.length);
    cursor = page.nextCursor;
  } while (cursor !== undefined && rows.length < limit);
  return rows.slice(0, limit);
}

export async function inBatches<Item, Result>(
  items: Item[],
  read: (batch: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += SKILLS_PER_READ) {
    results.push(...(await read(items.slice(start, start + SKILLS_PER_READ))));
  }
  return results;
}

export function readVersions(client: Client, refs: string[]): Promise<SkillWithContent[]> {
  return inBatches(refs, async (batch) => (await client.getSkills({ refs: batch })).skills);
}
