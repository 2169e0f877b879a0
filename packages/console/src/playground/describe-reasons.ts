import type { Reason } from "@skillplane/contracts";

const SOURCES: Record<string, string> = {
  meaning: "its meaning",
  name: "words in its name",
  summary: "words in its summary",
  whenToUse: "words in its “when to use”",
  content: "words in its instructions",
  examples: "its examples",
  phrases: "its trigger phrases",
};

const list = new Intl.ListFormat("en");

/** As in "Matched by its meaning (60%) and words in its name (40%)." It needs none of the message. */
export function describeReasons(reasons: readonly Pick<Reason, "field" | "score">[]): string {
  const byField = new Map<string, number>();
  for (const { field, score } of reasons) {
    if (score > 0) byField.set(field, score + (byField.get(field) ?? 0));
  }
  const total = [...byField.values()].reduce((sum, score) => sum + score, 0);
  const parts = [...byField]
    .sort(([, a], [, b]) => b - a)
    .map(([field, score]) => ({ field, percent: Math.round((100 * score) / total) }))
    .filter(({ percent }) => percent > 0)
    .map(({ field, percent }) => `${SOURCES[field] ?? field} (${percent}%)`);
  return parts.length > 0 ? `Matched by ${list.format(parts)}.` : "";
}
