/** A message's labels. With neither an expected nor a forbidden skill, it needs none. */
export interface LabelledQuery {
  id: string;
  expected: readonly string[];
  /** Skills that are neither needed nor wrong. */
  fair?: readonly string[] | undefined;
  forbidden?: readonly string[] | undefined;
  /** Groups rows, such as those with typos, to be measured apart. */
  style?: string | undefined;
}

/** Lists of skills' names. */
export interface QueryResult {
  id: string;
  selected: readonly string[];
  shortlist: readonly string[];
  /** Best first, whether or not they were selected. */
  ranked: readonly string[];
}

/** Percentages with one decimal, or null where no row applies. */
export interface Measures {
  /** Positive rows in which an expected skill ranks first. */
  hitAt1: number | null;
  /** Positive rows in which one ranks in the top three. */
  recallAt3: number | null;
  /** Positive rows that load one. */
  loaded: number | null;
  /** Positive rows that load one or have it in their shortlist. */
  served: number | null;
  /** Loaded skills that are expected or fair, in all rows that forbid none. */
  precision: number | null;
  /** Forbidden rows that load a skill that they ban. */
  forbidden: number | null;
  /** Chatter rows, which need no skill, that load one that is not fair. */
  wrong: number | null;
  /** Chatter rows that load or shortlist anything. */
  offered: number | null;
  rows: { total: number; positive: number; forbidden: number; chatter: number };
}

export interface Metrics extends Measures {
  /** The same as `loaded`. */
  selected: number | null;
  /** Chatter rows that load anything, even a fair skill. */
  chatter: number | null;
  byStyle: Record<string, Measures>;
}

type MeasuredQuery = Record<
  "expected" | "fair" | "forbidden" | "selected" | "shortlist" | "ranked",
  readonly string[]
> & { style: string | undefined };

/** A query with no result counts as having ranked and selected nothing. */
export function measure(
  queries: readonly LabelledQuery[],
  results: readonly QueryResult[],
): Metrics {
  const byId = new Map(results.map((result) => [result.id, result]));
  const rows = queries.map(({ id, expected, fair = [], forbidden = [], style }): MeasuredQuery => {
    const { selected = [], shortlist = [], ranked = [] } = byId.get(id) ?? {};
    return { expected, fair, forbidden, style, selected, shortlist, ranked };
  });
  const styles = new Set(rows.flatMap(({ style }) => style ?? []));
  const measures = measureRows(rows);
  return {
    ...measures,
    selected: measures.loaded,
    chatter: percent(rows.filter(needsNone), (row) => row.selected.length > 0),
    byStyle: Object.fromEntries(
      [...styles].map((style) => [style, measureRows(rows.filter((row) => row.style === style))]),
    ),
  };
}

function measureRows(rows: MeasuredQuery[]): Measures {
  const positive = rows.filter((row) => row.expected.length > 0);
  const banning = rows.filter((row) => row.forbidden.length > 0);
  const chatter = rows.filter(needsNone);
  const loads = rows
    .filter((row) => row.forbidden.length === 0)
    .flatMap((row) => row.selected.map((name) => ({ name, row })));

  return {
    hitAt1: percent(positive, (row) => overlap(row.ranked.slice(0, 1), row.expected)),
    recallAt3: percent(positive, (row) => overlap(row.ranked.slice(0, 3), row.expected)),
    loaded: percent(positive, (row) => overlap(row.selected, row.expected)),
    served: percent(positive, (row) => overlap([...row.selected, ...row.shortlist], row.expected)),
    precision: percent(loads, ({ name, row }) => overlap([name], [...row.expected, ...row.fair])),
    forbidden: percent(banning, (row) => overlap(row.selected, row.forbidden)),
    wrong: percent(chatter, (row) => row.selected.some((name) => !row.fair.includes(name))),
    offered: percent(chatter, (row) => row.selected.length + row.shortlist.length > 0),
    rows: {
      total: rows.length,
      positive: positive.length,
      forbidden: banning.length,
      chatter: chatter.length,
    },
  };
}

export function needsNone(query: Pick<LabelledQuery, "expected" | "forbidden">): boolean {
  return query.expected.length === 0 && !query.forbidden?.length;
}

function overlap(names: readonly string[], others: readonly string[]): boolean {
  return names.some((name) => others.includes(name));
}

function percent<Item>(items: Item[], holds: (item: Item) => boolean): number | null {
  if (items.length === 0) return null;
  return Math.round((1000 * items.filter(holds).length) / items.length) / 10;
}
