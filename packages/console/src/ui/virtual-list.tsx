import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useMemo, useRef } from "react";

const OVERSCAN = 10;

interface VirtualListProps<Item> {
  label: string;
  items: Item[];
  rowHeight: number;
  maxHeight: string;
  /** Called while the end of the list is in or near view. */
  onNearEnd?: () => void;
  children: (item: Item) => ReactNode;
}

/** Only the rows in view are in the page, so ten thousand cost as much as twenty. */
export function VirtualList<Item>({
  label,
  items,
  rowHeight,
  maxHeight,
  onNearEnd,
  children,
}: VirtualListProps<Item>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: OVERSCAN,
  });
  const rows = virtualizer.getVirtualItems();
  const isNearEnd = (rows.at(-1)?.index ?? 0) >= items.length - OVERSCAN;
  useEffect(() => {
    if (isNearEnd) onNearEnd?.();
  });

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div ref={scroller} tabIndex={0} className="virtual-list" style={{ maxHeight }}>
      <ul aria-label={label} style={{ height: items.length * rowHeight }}>
        {rows.map(({ index, start }) => (
          <li
            key={index}
            aria-setsize={items.length}
            aria-posinset={index + 1}
            style={{ top: start, height: rowHeight }}
          >
            <Row item={items[index] as Item} render={children} />
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Memoised, so that a scroll renders only the rows that came into view. */
function Row<Item>({ item, render }: { item: Item; render: (item: Item) => ReactNode }): ReactNode {
  return useMemo(() => render(item), [item, render]);
}
