import { useEffect } from "react";

let holders = 0;

/** Marks the component as holding something that the user has entered and not saved. */
export function useUnsavedWork(): void {
  useEffect(() => {
    holders++;
    return () => {
      holders--;
    };
  }, []);
}

export function hasUnsavedWork(): boolean {
  return holders > 0;
}
