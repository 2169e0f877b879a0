const lastCalls = new Map<string, Promise<unknown>>();

/** Makes the call once the earlier ones of that name have ended, unless it is aborted by then. */
export function oneAtATime<Result>(
  name: string,
  signal: AbortSignal,
  call: () => Promise<Result>,
): Promise<Result> {
  const result = Promise.allSettled([lastCalls.get(name)]).then(() => {
    signal.throwIfAborted();
    return call();
  });
  lastCalls.set(name, result);
  return result;
}
