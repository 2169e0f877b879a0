import { type ReactNode, useEffect, useRef } from "react";
import { Link } from "react-router";

interface TabsProps {
  label: string;
  tabs: { label: string; to: string; isCurrent: boolean }[];
}

/** Each tab is a link, so that each view has an address. */
export function Tabs({ label, tabs }: TabsProps): ReactNode {
  const currentTab = useRef<HTMLAnchorElement>(null);
  const current = tabs.find(({ isCurrent }) => isCurrent)?.label;
  // On a narrow screen, the tab may lie past the edge. Only when it changes, since a refresh of the
  // view must not scroll the page.
  useEffect(() => {
    if (current) currentTab.current?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [current]);

  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ label, to, isCurrent }) => (
        <Link
          key={label}
          ref={isCurrent ? currentTab : undefined}
          to={to}
          aria-current={isCurrent ? "page" : undefined}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
