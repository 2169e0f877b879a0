import { allPages } from "@skillplane/client";
import type { AgentHead, AgentInfo } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { commaList, count, paragraphs, print } from "../terminal/output.ts";
import { fields, table } from "../terminal/table.ts";

interface SetOptions {
  pin?: string[];
  description?: string;
}

export function addAgent(program: Command): void {
  const agents = program.command("agent").description("manage agents and their skills");

  agents
    .command("set")
    .description("create an agent, or give it a new version with exactly these skills")
    .argument("<agent>")
    .argument("[refs...]", "skills that are resolved at each use, such as pdf-tools@^2")
    .option("--pin <refs>", "skills to fix at today's digest", commaList)
    .option("--description <text>")
    .action(async (agent: string, bindings: string[], options: SetOptions, command: Command) => {
      const { pin: pinned, description } = options;
      const set = await (await connect()).setAgent({ agent, bindings, pinned, description });
      print(command, set, () => describeAgent(set, `${set.ref} (${set.outcome})`));
    });

  agents
    .command("show")
    .description("show an agent's skills, and the versions that they resolve to")
    .argument("<agent>", "name or name@3")
    .action(async (agent: string, _options, command: Command) => {
      const info = await (await connect()).getAgent({ agent });
      print(command, info, () => describeAgent(info, info.ref));
    });

  agents
    .command("list")
    .description("list agents, or one agent's versions")
    .argument("[agent]")
    .action(async (agent: string | undefined, _options, command: Command) => {
      const client = await connect();
      if (agent === undefined) {
        const pages = await allPages((cursor) => client.listAgents({ cursor }));
        const listed = pages.flatMap((page) => page.agents);
        print(command, { agents: listed }, () => agentTable(listed));
      } else {
        const pages = await allPages((cursor) => client.listAgentVersions({ agent, cursor }));
        const versions = pages.flatMap((page) => page.versions);
        print(command, { versions }, () => agentTable(versions));
      }
    });
}

function agentTable(agents: readonly AgentHead[]): string {
  if (agents.length === 0)
    return "No agents. Create one with `skillplane agent set NAME SKILL...`.";
  return table(
    ["AGENT", "SKILLS", "MADE", "BY", "DESCRIPTION"],
    agents.map((row) => [row.ref, row.skillCount, row.createdAt, row.author, row.description]),
  );
}

function describeAgent(agent: AgentInfo, heading: string): string {
  const rows = agent.skills.map(({ resolved, name, reference }) => [
    resolved ?? `${name} (unusable)`,
    reference,
  ]);
  return paragraphs(
    `${heading}, with ${count(agent.skillCount, "skill")}`,
    fields({ Description: agent.description, Made: `${agent.createdAt} by ${agent.author}` }),
    rows.length > 0 && table(["VERSION", "REFERENCE"], rows),
    agent.skills.flatMap(({ problem }) => problem ?? []).join("\n"),
  );
}
