/** A message's labels. With neither an expected nor a forbidden skill, it should select nothing. */
export interface LabelledQuery {
  id: string;
  expected: readonly string[];
  forbidden?: readonly string[] | undefined;
}

export interface QueryResult {
  id: string;
  selected: readonly string[];
  /** Best first, before the threshold and the cut. */
  ranked: readonly string[];
}

/** Percentages with one decimal, or null where no row applies. */
export interface Metrics {
  /** Positive rows in which an expected skill ranks first. */
  hitAt1: number | null;
  /** Positive rows in which one ranks in the top three. */
  recallAt3: number | null;
  /** Positive rows that select one. */
  selected: number | null;
  /** Forbidden rows that select a skill they ban. */
  forbidden: number | null;
  /** Chatter rows that select anything. */
  chatter: number | null;
  rows: { total: number; positive: number; forbidden: number; chatter: number };
}

/** A query with no result counts as having ranked and selected nothing. */
export function measure(
  queries: readonly LabelledQuery[],
  results: readonly QueryResult[],
): Metrics {
  const byId = new Map(results.map((result) => [result.id, result]));
  const rows = queries.map(({ id, expected, forbidden = [] }) => {
    const { selected = [], ranked = [] } = byId.get(id) ?? {};
    return { expected, forbidden, selected, ranked };
  });
  const positive = rows.filter((row) => row.expected.length > 0);
  const banning = rows.filter((row) => row.forbidden.length > 0);
  const chatter = rows.filter((row) => row.expected.length === 0 && row.forbidden.length === 0);

  return {
    hitAt1: percent(positive, (row) => overlap(row.ranked.slice(0, 1), row.expected)),
    recallAt3: percent(positive, (row) => overlap(row.ranked.slice(0, 3), row.expected)),
    selected: percent(positive, (row) => overlap(row.selected, row.expected)),
    forbidden: percent(banning, (row) => overlap(row.selected, row.forbidden)),
    chatter: percent(chatter, (row) => row.selected.length > 0),
    rows: {
      total: rows.length,
      positive: positive.length,
      forbidden: banning.length,
      chatter: chatter.length,
    },
  };
}

function overlap(names: readonly string[], others: readonly string[]): boolean {
  return names.some((name) => others.includes(name));
}

function percent<Row>(rows: Row[], holds: (row: Row) => boolean): number | null {
  if (rows.length === 0) return null;
  return Math.round((1000 * rows.filter(holds).length) / rows.length) / 10;
}
