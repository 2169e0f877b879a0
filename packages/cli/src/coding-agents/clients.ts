import { homedir } from "node:os";
import { join } from "node:path";
import { HOOK_EVENTS, type HookEvent } from "../hook/events.ts";

export const CLIENT_NAMES = ["claude-code", "codex", "cursor", "gemini"] as const;
export type ClientName = (typeof CLIENT_NAMES)[number];

/** A project's folder, or the user's own settings for every project. */
export type SettingsScope = { project: string } | "global";

/** Where a coding agent keeps its settings, and how they differ from the others'. */
export interface CodingAgent {
  title: string;
  mcp: {
    file(scope: SettingsScope): string;
    /** The key of the table of servers. */
    key: string;
    /**
     * How a server gets a variable of the client's environment: without being asked, by its name
     * in `env_vars`, or through this placeholder in `env`.
     */
    variables: "inherited" | "listed" | ((name: string) => string);
  };
  hook?: {
    file(scope: SettingsScope): string;
    events: readonly HookEvent[];
    /** Whether the file of MCP servers may hold hooks instead. */
    mayBeInline?: boolean;
    /** Whether its model needs a permission rule to read the skills that the hook has cached. */
    asksBeforeReading?: boolean;
    /** The path of the setting that turns all hooks off, and its value when it does. */
    offSwitch: { path: string[]; value: boolean };
    /** What the user must do before the client runs a new hook. */
    approval?: string;
  };
  /** What the user must do before the client reads a project's settings. */
  projectApproval: string;
}

/** `variable` is the client's own way to move its folder out of the home folder. */
function fileIn(folder: string, name: string, variable?: string): (scope: SettingsScope) => string {
  return (scope) => {
    if (scope !== "global") return join(scope.project, folder, name);
    return join((variable && process.env[variable]) || join(homedir(), folder), name);
  };
}

function claudeServersFile(scope: SettingsScope): string {
  if (scope !== "global") return join(scope.project, ".mcp.json");
  return join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json");
}

function geminiFile(scope: SettingsScope): string {
  const root = scope === "global" ? process.env.GEMINI_CLI_HOME || homedir() : scope.project;
  return join(root, ".gemini", "settings.json");
}

export const CLIENTS: Record<ClientName, CodingAgent> = {
  "claude-code": {
    title: "Claude Code",
    mcp: { file: claudeServersFile, key: "mcpServers", variables: "inherited" },
    hook: {
      file: fileIn(".claude", "settings.json", "CLAUDE_CONFIG_DIR"),
      events: HOOK_EVENTS["claude-code"],
      asksBeforeReading: true,
      offSwitch: { path: ["disableAllHooks"], value: true },
    },
    projectApproval:
      "Trust this folder and approve the MCP server skillplane when Claude Code asks.",
  },
  codex: {
    title: "Codex",
    mcp: {
      file: fileIn(".codex", "config.toml", "CODEX_HOME"),
      key: "mcp_servers",
      variables: "listed",
    },
    hook: {
      file: fileIn(".codex", "hooks.json", "CODEX_HOME"),
      events: HOOK_EVENTS.codex,
      mayBeInline: true,
      offSwitch: { path: ["features", "hooks"], value: false },
      approval: "Trust the hook with /hooks in Codex. Until then, no skill is selected.",
    },
    projectApproval: "Trust this folder when Codex asks.",
  },
  cursor: {
    title: "Cursor",
    mcp: {
      file: fileIn(".cursor", "mcp.json"),
      key: "mcpServers",
      variables: (name) => `\${env:${name}}`,
    },
    projectApproval: "Enable the MCP server skillplane when Cursor asks.",
  },
  gemini: {
    title: "Gemini CLI",
    mcp: { file: geminiFile, key: "mcpServers", variables: (name) => `\${${name}}` },
    hook: {
      file: geminiFile,
      events: HOOK_EVENTS.gemini,
      offSwitch: { path: ["hooksConfig", "enabled"], value: false },
    },
    projectApproval: "Trust this folder when Gemini CLI asks.",
  },
};
