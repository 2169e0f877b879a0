import type { RouteObject } from "react-router";
import { AgentPage } from "../agents/agent-page.tsx";
import { AgentsPage } from "../agents/agents-page.tsx";
import { Wizard } from "../authoring/wizard.tsx";
import { CalibrationPage } from "../calibration/calibration-page.tsx";
import { JobPage } from "../calibration/job-page.tsx";
import { ExecutionPage } from "../executions/execution-page.tsx";
import { ExecutionsPage } from "../executions/executions-page.tsx";
import { HomePage } from "../home/home-page.tsx";
import { InboxPage } from "../inbox/inbox-page.tsx";
import { OverlapsPage } from "../overlaps/overlaps-page.tsx";
import { Playground } from "../playground/playground.tsx";
import { ReviewPage } from "../review/review-page.tsx";
import { WaitingPage } from "../review/waiting-page.tsx";
import { SessionPage } from "../sessions/session-page.tsx";
import { SessionsPage } from "../sessions/sessions-page.tsx";
import { SettingsPage } from "../settings/settings-page.tsx";
import { SkillPage } from "../skill/skill-page.tsx";
import { SkillsPage } from "../skills/skills-page.tsx";
import { Crashed, NotFound } from "./error-pages.tsx";
import { Shell } from "./shell.tsx";

const pages: RouteObject[] = [
  { index: true, Component: HomePage },
  { path: "review", Component: WaitingPage },
  { path: "review/:name/:number", Component: ReviewPage },
  { path: "skills", Component: SkillsPage },
  { path: "skills/:name/:tab?", Component: SkillPage },
  { path: "new-skill", Component: Wizard },
  { path: "playground", Component: Playground },
  { path: "inbox", Component: InboxPage },
  { path: "calibration", Component: CalibrationPage },
  { path: "calibration/:id", Component: JobPage },
  { path: "overlaps", Component: OverlapsPage },
  { path: "sessions", Component: SessionsPage },
  { path: "sessions/:session", Component: SessionPage },
  { path: "agents", Component: AgentsPage },
  { path: "agents/:agent", Component: AgentPage },
  { path: "executions", Component: ExecutionsPage },
  { path: "executions/:executionId", Component: ExecutionPage },
  { path: "settings/:tab?", Component: SettingsPage },
  { path: "*", Component: NotFound },
];

export const routes: RouteObject[] = [
  { Component: Shell, children: [{ ErrorBoundary: Crashed, children: pages }] },
];
