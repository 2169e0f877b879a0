import { isJsonObject } from "@skillplane/contracts";
import type { CodingAgent, SettingsScope } from "./clients.ts";
import {
  addHook,
  agentOfHook,
  allowReadingSkills,
  hookCommandsIn,
  selectsLocally,
} from "./hook-entries.ts";
import { addServer, ownEntryIn } from "./mcp-entry.ts";
import {
  openSettings,
  refusal,
  type SavedFile,
  type SettingsFile,
  saveAll,
} from "./settings/file.ts";

type Hook = NonNullable<CodingAgent["hook"]>;

export interface ConfigureOptions {
  scope: SettingsScope;
  /** The command that runs `skillplane`, as a program and its arguments. */
  program: string[];
  agent?: string;
  /** False adds no hook. One that is there stays. */
  hook: boolean;
  force?: boolean;
}

export interface Configured {
  files: SavedFile[];
  /** The agent that was asked for, or else the one that the settings had. */
  agent: string | undefined;
  /** Only one of the two selects, so that a skill arrives once. */
  selectsWith: "hook" | "mcp";
}

/** Writes Skillplane's MCP server and hook into a coding agent's settings. */
export async function configure(
  { mcp, hook }: CodingAgent,
  { scope, program, force = false, ...wanted }: ConfigureOptions,
): Promise<Configured> {
  const mcpFile = await openSettings(mcp.file(scope));
  const hookFile = hook && (await openHookFile(hook, scope, mcpFile));
  const present = hookFile ? hookCommandsIn(hookFile) : [];
  const fromServer = present.filter((command) => !selectsLocally(command));
  const agent =
    wanted.agent ?? fromServer.map(agentOfHook).find(Boolean) ?? ownEntryIn(mcpFile, mcp)?.agent;

  const hooksRun = hook && hookFile && ![mcpFile, hookFile].some((file) => turnsOff(hook, file));
  const usesHook = hooksRun && (wanted.hook || fromServer.length > 0);
  if (usesHook) {
    if (present.some(selectsLocally)) {
      const cause = "already runs `skillplane hook` on local skills.";
      throw refusal(hookFile.path, `${cause} Remove that hook, or pass --no-hook.`);
    }
    addHook(hookFile, hook.events, program, agent);
    if (hook.asksBeforeReading) allowReadingSkills(hookFile);
  }
  addServer(mcpFile, mcp, { program, agent, withHook: Boolean(usesHook), force });

  const edited = usesHook && hookFile !== mcpFile ? [mcpFile, hookFile] : [mcpFile];
  // The user's own files are made private, since the client may later store secrets in them.
  const files = await saveAll(edited, scope === "global" ? 0o600 : 0o666);
  return { files, agent, selectsWith: usesHook ? "hook" : "mcp" };
}

/** Codex also takes hooks in its config.toml, and warns at every start if both files have some. */
async function openHookFile(
  hook: Hook,
  scope: SettingsScope,
  mcpFile: SettingsFile,
): Promise<SettingsFile> {
  const path = hook.file(scope);
  if (path === mcpFile.path) return mcpFile;
  const file = await openSettings(path);
  const { hooks } = mcpFile.settings;
  const hasInlineHooks = isJsonObject(hooks) && Object.values(hooks).some(Array.isArray);
  const staysInline = hook.mayBeInline && hasInlineHooks && hookCommandsIn(file).length === 0;
  return staysInline ? mcpFile : file;
}

function turnsOff({ offSwitch }: Hook, { settings }: SettingsFile): boolean {
  const value = offSwitch.path.reduce<unknown>(
    (parent, key) => (isJsonObject(parent) ? parent[key] : undefined),
    settings,
  );
  return value === offSwitch.value;
}
