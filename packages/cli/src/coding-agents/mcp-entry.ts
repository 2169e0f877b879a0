import { isAbsolute } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import type { CodingAgent } from "./clients.ts";
import { listAt, objectAt, refusal, type SettingsFile } from "./settings/file.ts";

const SERVER_NAME = "skillplane";

/** What `skillplane mcp` needs to reach a server. The settings hold their names, never their values. */
const VARIABLES = ["SKILLPLANE_URL", "SKILLPLANE_TOKEN", "SKILLPLANE_HOME", "NODE_EXTRA_CA_CERTS"];

const commandEntry = z.object({ command: z.string(), args: z.array(z.string()) });

interface OwnEntry {
  /** The words before `mcp`. */
  program: string[];
  agent: string | undefined;
}

/** The entry named skillplane, if it runs `skillplane mcp`. */
export function ownEntryIn(file: SettingsFile, { key }: CodingAgent["mcp"]): OwnEntry | undefined {
  const servers = objectAt(file.path, file.settings, key);
  const { data } = commandEntry.safeParse(servers[SERVER_NAME]);
  const words = data ? [data.command, ...data.args] : [];
  const program = words.slice(0, Math.max(words.indexOf("mcp"), 0));
  if (!program.at(-1)?.includes(SERVER_NAME)) return undefined;

  const args = words.slice(program.length + 1);
  const { agent } = parseArgs({
    args,
    options: { agent: { type: "string" } },
    strict: false,
  }).values;
  return { program, agent: typeof agent === "string" ? agent : undefined };
}

interface ServerOptions {
  program: string[];
  agent: string | undefined;
  withHook: boolean;
  force: boolean;
}

/** Adds the server, or brings its entry up to date. The entry's other keys stay. */
export function addServer(
  file: SettingsFile,
  mcp: CodingAgent["mcp"],
  { program, agent, withHook, force }: ServerOptions,
): void {
  const { path } = file;
  const servers = objectAt(path, file.settings, mcp.key);
  const present = ownEntryIn(file, mcp);
  if (!present && servers[SERVER_NAME] !== undefined) {
    if (!force) {
      const cause = `has a server named ${SERVER_NAME} that does not run \`skillplane mcp\`.`;
      throw refusal(path, `${cause} Pass --force to replace it.`);
    }
    servers[SERVER_NAME] = {};
  }

  // Full paths are renewed, since an upgrade can move them. Any other way to start it is kept.
  const isKept = present && !(present.program.length === 2 && present.program.every(isAbsolute));
  const [command, ...args] = [
    ...(isKept ? present.program : program),
    "mcp",
    ...(agent === undefined ? [] : ["--agent", agent]),
    ...(withHook ? ["--with-hook"] : []),
  ];
  const entry = Object.assign(objectAt(path, servers, SERVER_NAME), { command, args });

  if (mcp.variables === "listed") {
    const listed = listAt(path, entry, "env_vars");
    listed.push(...VARIABLES.filter((name) => !listed.includes(name)));
  } else if (mcp.variables !== "inherited") {
    const env = objectAt(path, entry, "env");
    for (const name of VARIABLES) env[name] ??= mcp.variables(name);
  }
}
