const NAMES_SHOWN = 10;

/** As in "No draft for pdf, xlsx: The model refused to answer." */
export function aboutSkills(opening: string, names: readonly string[], cause: string): string {
  const unnamed = names.length - NAMES_SHOWN;
  const shown = names.slice(0, NAMES_SHOWN).join(", ");
  return `${opening} ${shown}${unnamed > 0 ? ` and ${unnamed} more` : ""}: ${cause}`;
}
