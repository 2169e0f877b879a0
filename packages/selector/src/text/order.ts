/** By code unit, which unlike `localeCompare` is the same on every machine. */
export function compareNames(a: { name: string }, b: { name: string }): number {
  return Number(a.name > b.name) - Number(a.name < b.name);
}
