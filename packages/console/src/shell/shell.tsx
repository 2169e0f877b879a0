import "./shell.css";
import {
  Activity,
  Blend,
  Bot,
  House,
  Inbox,
  Library,
  MessagesSquare,
  Play,
  Settings,
  SlidersHorizontal,
} from "lucide-react";
import type { ReactNode } from "react";
import { NavLink, Outlet, ScrollRestoration } from "react-router";
import { useFollowChanges } from "../api/follow-changes.ts";
import { useCan } from "../api/hooks.ts";
import { DialogHost } from "../ui/dialog-button.tsx";
import { Account } from "./account.tsx";
import { Brand } from "./brand.tsx";

const SECTIONS = [
  { to: "/", label: "Home", Icon: House, needs: "listWaiting" },
  { to: "/skills", label: "Skills", Icon: Library, needs: "listSkills" },
  { to: "/playground", label: "Playground", Icon: Play, needs: "select" },
  { to: "/inbox", label: "Inbox", Icon: Inbox, needs: "listReportGroups" },
  { to: "/calibration", label: "Calibration", Icon: SlidersHorizontal, needs: "listJobs" },
  { to: "/overlaps", label: "Overlaps", Icon: Blend, needs: "listOverlaps" },
  { to: "/sessions", label: "Sessions", Icon: MessagesSquare, needs: "getSession" },
  { to: "/agents", label: "Agents", Icon: Bot, needs: "listAgents" },
  { to: "/executions", label: "Executions", Icon: Activity, needs: "listExecutions" },
  { to: "/settings", label: "Settings", Icon: Settings, needs: "getPolicy" },
] as const;

export function Shell(): ReactNode {
  const can = useCan();
  useFollowChanges();
  return (
    <div className="shell">
      <header className="sidebar">
        <a className="skip-link" href="#content">
          Skip to the content
        </a>
        <Brand />
        <nav aria-label="Sections">
          {SECTIONS.filter(({ needs }) => can(needs)).map(({ to, label, Icon }) => (
            <NavLink key={to} to={to}>
              <Icon />
              {label}
            </NavLink>
          ))}
        </nav>
        <Account />
      </header>
      <main id="content" tabIndex={-1}>
        <DialogHost>
          <Outlet />
        </DialogHost>
      </main>
      <ScrollRestoration />
    </div>
  );
}
