import { useEffect, useId, useSyncExternalStore } from "react";

interface MountOrder {
  /** Lists the component while it is mounted, and returns its id. */
  useEntry: () => string;
  /** The id of the listed component that was mounted last. */
  useLast: () => string | undefined;
}

/** A stack of mounted components, by which any of them can tell which was mounted last. */
export function createMountOrder(): MountOrder {
  let ids: string[] = [];
  const listeners = new Set<() => void>();

  function set(next: string[]): void {
    ids = next;
    for (const listener of listeners) listener();
  }

  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  function useEntry(): string {
    const id = useId();
    useEffect(() => {
      set([...ids, id]);
      return () => set(ids.filter((other) => other !== id));
    }, [id]);
    return id;
  }

  function useLast(): string | undefined {
    return useSyncExternalStore(subscribe, () => ids.at(-1));
  }

  return { useEntry, useLast };
}
