export function reviewPath(name: string, number: number): string {
  return `/review/${name}/${number}`;
}
