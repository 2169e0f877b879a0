import { isJsonObject } from "@skillplane/contracts";
import { skillCacheReadRule } from "../hook/cache-folder.ts";
import type { HookEvent } from "../hook/events.ts";
import { shellWord } from "../terminal/shell.ts";
import { listAt, objectAt, type SettingsFile } from "./settings/file.ts";

/** Also matches what people write by hand, such as `npx skillplane hook --timeout 9000`. */
const HOOK_COMMAND = /^(.*\bskillplane(?:\.js|\.cmd|@\S+)?['"]?)\s+hook(\s.*)?$/s;
/** A command that names Node and the script by full paths, which an upgrade can make stale. */
const FULL_PATHS = /^'?(?:\/|[A-Z]:\\).*\bnode(?:\.exe)?'? '?(?:\/|[A-Z]:\\).*skillplane\.js'?$/;
const AGENT_OPTION = /\s+--agent(?:=|\s+)(?:'([^']*)'|"([^"]*)"|(\S+))/;
const LOCAL_OPTION = /\s--(?:dir|prefix|exclude)\b/;

interface HookEntry {
  command: string;
}

/** The commands in a file that run `skillplane hook`, on any event. */
export function hookCommandsIn({ settings: { hooks } }: SettingsFile): string[] {
  const groups = isJsonObject(hooks) ? Object.values(hooks).flat() : [];
  return ownEntries(groups).map(({ command }) => command);
}

export function agentOfHook(command: string): string | undefined {
  const [, single, double, bare] = AGENT_OPTION.exec(command) ?? [];
  return single ?? double ?? bare;
}

export function selectsLocally(command: string): boolean {
  return LOCAL_OPTION.test(HOOK_COMMAND.exec(command)?.[2] ?? "");
}

/** Adds the hook to each event. Existing commands keep their options, and new ones copy them. */
export function addHook(
  file: SettingsFile,
  events: readonly HookEvent[],
  program: string[],
  agent: string | undefined,
): void {
  const ownProgram = program.map(shellWord).join(" ");
  const [template = `${ownProgram} hook`] = hookCommandsIn(file);
  const hooks = objectAt(file.path, file.settings, "hooks");

  for (const { event, matcher } of events) {
    const groups = listAt(file.path, hooks, event);
    const present = ownEntries(groups);
    for (const handler of present) handler.command = updated(handler.command, ownProgram, agent);
    if (present.length > 0) continue;
    const handler = { type: "command", command: updated(template, ownProgram, agent) };
    groups.push({ ...(matcher && { matcher }), hooks: [handler] });
  }
}

export function allowReadingSkills({ path, settings }: SettingsFile): void {
  const allowed = listAt(path, objectAt(path, settings, "permissions"), "allow");
  const rule = skillCacheReadRule();
  if (!allowed.includes(rule)) allowed.push(rule);
}

function ownEntries(groups: unknown[]): HookEntry[] {
  return groups
    .flatMap((group) => (isJsonObject(group) ? group.hooks : []))
    .filter(
      (handler): handler is HookEntry =>
        isJsonObject(handler) &&
        typeof handler.command === "string" &&
        HOOK_COMMAND.test(handler.command),
    );
}

function updated(command: string, ownProgram: string, agent: string | undefined): string {
  const [, program = ownProgram, options = ""] = HOOK_COMMAND.exec(command) ?? [];
  const start = `${FULL_PATHS.test(program) ? ownProgram : program} hook`;
  if (agent === undefined || agent === agentOfHook(command)) return start + options;
  return `${start} --agent ${shellWord(agent)}${options.replace(AGENT_OPTION, "")}`;
}
