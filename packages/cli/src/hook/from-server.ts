import { basename, delimiter, dirname } from "node:path";
import { isProblem } from "@skillplane/contracts";
import { connect } from "../connection/connect.ts";
import { shellWord } from "../terminal/shell.ts";
import { BUDGET, type HookSelection } from "./context.ts";

export async function fromServer(
  message: string,
  sessionId: string | undefined,
  agent: string | undefined,
): Promise<HookSelection> {
  const client = connect();
  const request = { message, agent, budget: BUDGET };
  const session = sessionId ? `claude-code:${sessionId}` : undefined;
  const plan = await client.select({ ...request, session }).catch((error: unknown) => {
    // A viewer's token may select, though not in a session.
    if (isProblem(error, "forbidden")) return client.select(request);
    throw error;
  });

  // The model's shell has the hook's environment, so the token need not enter its context.
  const program = thisProgram();
  // A load belongs to the session's last turn, so it names the session only if this turn is that.
  const recordedIn = plan.selectionId ? session : undefined;
  const load = `${program} load${option("--agent", agent)}${option("--session", recordedIn)}`;
  return {
    plan,
    whereIs: ({ ref, loaded }) =>
      loaded
        ? `\`${program} export ${ref} --out DIR\` writes its SKILL.md and files.`
        : `\`${load} ${ref}\` prints its instructions.`,
    howToLoad: () => `To load one, run \`${load} REF\` in the shell, with its reference as REF.`,
  };
}

/** The bare name, unless a shell would not find it. `npx` extends `PATH` for the hook alone. */
function thisProgram(): string {
  const script = process.argv[1] ?? "";
  const folder = dirname(script);
  const isOnPath = process.env.PATH?.split(delimiter).includes(folder);
  if (isOnPath && basename(folder) !== ".bin") return shellWord(basename(script));
  return `${shellWord(process.execPath)} ${shellWord(script)}`;
}

function option(flag: string, value: string | undefined): string {
  return value === undefined ? "" : ` ${flag} ${shellWord(value)}`;
}
