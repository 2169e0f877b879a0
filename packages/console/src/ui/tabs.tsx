import type { ReactNode } from "react";
import { Link } from "react-router";

interface TabsProps {
  label: string;
  tabs: { label: string; to: string; isCurrent: boolean }[];
}

/** Each tab is a link, so that each view has an address. */
export function Tabs({ label, tabs }: TabsProps): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ label, to, isCurrent }) => (
        <Link key={label} to={to} aria-current={isCurrent ? "page" : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}
