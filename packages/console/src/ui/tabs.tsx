import type { ReactNode } from "react";
import { Link } from "react-router";

interface TabsProps {
  label: string;
  tabs: { label: string; to: string; isCurrent: boolean }[];
}

/** On a narrow screen, the current tab may lie past the edge. */
function reveal(tab: HTMLElement | null): void {
  tab?.scrollIntoView({ block: "nearest", inline: "center" });
}

/** Each tab is a link, so that each view has an address. */
export function Tabs({ label, tabs }: TabsProps): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ label, to, isCurrent }) => (
        <Link
          key={label}
          ref={isCurrent ? reveal : undefined}
          to={to}
          aria-current={isCurrent ? "page" : undefined}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
