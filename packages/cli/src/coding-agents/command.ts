import { statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { agentReference, Problem, parseInput } from "@skillplane/contracts";
import { Argument, type Command, Option } from "commander";
import { paragraphs, print, remark, warn } from "../terminal/output.ts";
import { thisProgram } from "../terminal/this-program.ts";
import { type Connection, checkConnection } from "./check.ts";
import { CLIENT_NAMES, CLIENTS, type CodingAgent, type SettingsScope } from "./clients.ts";
import type { Configured } from "./configure.ts";

const SELECTS_WITH = {
  hook: "The hook selects skills for each prompt, and MCP searches and loads others.",
  mcp: "The model selects skills by calling select_skills over MCP.",
};

export function addConnect(program: Command): void {
  program
    .command("connect")
    .description("add the MCP server and the hook to a coding agent, and check the connection")
    .addArgument(new Argument("<client>", "the coding agent").choices(CLIENT_NAMES))
    .option("--dir <path>", "the project", ".")
    .addOption(new Option("--global", "connect it for all your projects").conflicts("dir"))
    .option("--agent <agent>", "only this agent's skills, at its versions")
    .option("--no-hook", "add only the MCP server, and let the model ask for skills")
    .option("--force", "replace another MCP server that is named skillplane")
    .action(async (name, { dir, global, agent, hook, force }) => {
      const client = CLIENTS[name];
      const scope = global ? "global" : scopeOf(dir);
      const words = thisProgram();
      const { configure } = await import("./configure.ts");
      const configured = await configure(client, {
        scope,
        program: words,
        agent: parseInput(agentReference.optional(), agent),
        hook,
        force,
      });
      const connection = await checkConnection(configured.agent);
      const nextSteps = nextStepsOf(client, scope, configured);

      if (words.length > 1) {
        warn(
          "This `skillplane` is not on your PATH, so new entries name it by its full path. " +
            "Before you commit them, put it on your PATH and connect again.",
        );
      }
      if (hook && client.hook && configured.selectsWith === "mcp") {
        warn(`No hook was added, since the settings of ${client.title} turn hooks off.`);
      }
      print({ client: name, ...configured, connection, nextSteps }, () =>
        describe(configured, connection, nextSteps),
      );
      if (!connection.ok) {
        remark(`error: The settings are in place, but the connection failed. ${connection.error}`);
        process.exitCode = 1;
      }
    });
}

/** In the home folder, most project settings files are the global ones, so it counts as global. */
function scopeOf(dir: string): SettingsScope {
  const project = resolve(dir);
  if (!statSync(project, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Problem("invalid_input", `${dir} is not a folder.`);
  }
  return project === homedir() ? "global" : { project };
}

function nextStepsOf(
  client: CodingAgent,
  scope: SettingsScope,
  { selectsWith }: Configured,
): string[] {
  const variables = ["SKILLPLANE_URL", "SKILLPLANE_TOKEN"].filter((name) => process.env[name]);
  const start =
    variables.length > 0
      ? `Start ${client.title} with the same ${variables.join(" and ")}, which no file holds.`
      : `Start ${client.title}.`;
  const approvals = [
    scope !== "global" && client.projectApproval,
    selectsWith === "hook" && client.hook?.approval,
  ];
  return [start, ...approvals.filter((step) => typeof step === "string")];
}

function describe(
  { files, selectsWith }: Configured,
  connection: Connection,
  steps: string[],
): string {
  return paragraphs(
    files.map(({ status, path }) => `${status.padEnd(11)}${path}`).join("\n"),
    connection.ok &&
      `Connected to ${connection.url}, in the tenant ${connection.tenant} ` +
        `with the scope ${connection.scope}.\n${SELECTS_WITH[selectsWith]}`,
    `Next:\n${steps.map((step) => `- ${step}`).join("\n")}`,
  );
}
