/** The address of the playground with a message in it. */
export function playgroundPath(message: string): string {
  return `/playground#${new URLSearchParams({ message })}`;
}
