/** The first few items, for a message: "a, b and 3 more". */
export function shortList(items: readonly string[], shown = 10): string {
  const more = items.length > shown ? ` and ${items.length - shown} more` : "";
  return items.slice(0, shown).join(", ") + more;
}
