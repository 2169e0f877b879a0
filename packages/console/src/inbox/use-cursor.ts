import { type RefObject, useEffect, useRef, useState } from "react";

interface Cursor {
  /** For the list, whose items each start with a checkbox. */
  list: RefObject<HTMLUListElement | null>;
  place: number;
  /** Follows the focus or the pointer. */
  point: (place: number) => void;
  /** Moves the cursor and the focus. */
  move: (step: number) => void;
}

/** The item that the keys act on. It stays on its item, and when that goes, takes the next one. */
export function useCursor(ids: readonly string[]): Cursor {
  const list = useRef<HTMLUListElement>(null);
  const [last, setLast] = useState({ id: ids[0], place: 0 });
  const within = (place: number): number => Math.max(0, Math.min(place, ids.length - 1));
  const found = last.id === undefined ? -1 : ids.indexOf(last.id);
  const place = found >= 0 ? found : within(last.place);
  const id = ids[place];
  if (id !== last.id || place !== last.place) setLast({ id, place });

  function focus(at: number): void {
    const item = list.current?.children[at];
    item?.querySelector("input")?.focus({ preventScroll: true });
    item?.scrollIntoView({ block: "nearest" });
  }

  // When the focused item is removed, the focus falls to the body. Move it to the cursor's item.
  useEffect(() => {
    if (document.activeElement === document.body) focus(place);
  }, [id]);

  return {
    list,
    place,
    point: (at) => setLast({ id: ids[at], place: at }),
    move: (step) => focus(within(place + step)),
  };
}
