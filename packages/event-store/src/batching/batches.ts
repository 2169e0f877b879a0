export interface BatchLimits<Item> {
  /** 500 unless set. */
  maxItems?: number;
  /** A limit on the sum of `weigh`. An item that is heavier than this goes alone. */
  weight?: { max: number; weigh(item: Item): number };
}

/** Splits items, in order, into batches within the limits. */
export function* batches<Item>(
  items: Iterable<Item>,
  { maxItems = 500, weight }: BatchLimits<Item> = {},
): Generator<Item[]> {
  const maxWeight = weight?.max ?? Number.POSITIVE_INFINITY;
  let batch: Item[] = [];
  let batchWeight = 0;
  for (const item of items) {
    const itemWeight = weight?.weigh(item) ?? 0;
    const fits = batch.length < maxItems && batchWeight + itemWeight <= maxWeight;
    if (!fits && batch.length > 0) {
      yield batch;
      batch = [];
      batchWeight = 0;
    }
    batch.push(item);
    batchWeight += itemWeight;
  }
  if (batch.length > 0) yield batch;
}
