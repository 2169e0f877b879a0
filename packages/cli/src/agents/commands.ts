import { isProblem } from "@skillplane/client";
import type { AgentHead, AgentInfo } from "@skillplane/contracts";
import type { Command } from "commander";
import { allItems } from "../connection/all-items.ts";
import { connect } from "../connection/connect.ts";
import { ifMatchOption } from "../terminal/if-match.ts";
import { commaList, count, paragraphs, print, remark } from "../terminal/output.ts";
import { fields, table } from "../terminal/table.ts";

export function addAgent(program: Command): void {
  const agents = program.command("agent").description("manage agents and their skills");

  withDefinition(agents.command("create"))
    .description("create an agent with these skills, unless one has that name")
    .action(async (agent, bindings, options) => {
      const { pin: pinned, description } = options;
      const made = await connect().setAgent({
        agent,
        bindings,
        pinned,
        description,
        createOnly: true,
      });
      print(made, () => describeAgent(made, `${made.ref} (${made.outcome})`));
    });

  withDefinition(agents.command("set"))
    .description("create an agent, or give it a new version with exactly these skills")
    .addOption(ifMatchOption("agent show"))
    .action(async (agent, bindings, options) => {
      const { pin: pinned, description, ifMatch } = options;
      const client = connect();
      const before = await client.getAgent({ agent }).catch((error: unknown) => {
        if (!isProblem(error, "not_found")) throw error;
      });
      // With the etag just read, a concurrent change is refused and not silently lost.
      const etag = ifMatch ?? before?.etag;
      const createOnly = etag === undefined;
      const set = await client.setAgent({ agent, bindings, pinned, description, etag, createOnly });
      if (before) remarkOnDropped(before, set);
      print(set, () => describeAgent(set, `${set.ref} (${set.outcome})`));
    });

  agents
    .command("show")
    .description("show an agent's skills, and the versions that they resolve to")
    .argument("<agent>", "name or name@3")
    .action(async (agent) => {
      const info = await connect().getAgent({ agent });
      print(info, () => describeAgent(info, info.ref));
    });

  agents
    .command("list [agent]")
    .description("list agents, or one agent's versions")
    .action(async (agent) => {
      const client = connect();
      if (agent === undefined) {
        const listed = await allItems(client.listAgents, "agents");
        print({ agents: listed }, () => agentTable(listed));
      } else {
        const versions = await allItems(
          (page) => client.listAgentVersions({ agent, ...page }),
          "versions",
        );
        print({ versions }, () => agentTable(versions));
      }
    });
}

function withDefinition(
  command: Command,
): Command<[string, string[]], { pin?: string[]; description?: string }> {
  return command
    .argument("<agent>")
    .argument("[refs...]", "skills that are resolved at each use, such as pdf-tools@^2")
    .option("--pin <refs>", "skills to fix at today's digest", commaList)
    .option("--description <text>");
}

function remarkOnDropped({ ref, author, skills }: AgentInfo, after: AgentInfo): void {
  const kept = new Set(after.skills.map(({ reference }) => reference));
  const dropped = skills.map(({ reference }) => reference).filter((each) => !kept.has(each));
  if (dropped.length > 0)
    remark(`Dropped from ${ref}, which ${author} made: ${dropped.join(", ")}`);
}

function agentTable(agents: readonly AgentHead[]): string {
  if (agents.length === 0)
    return "No agents. Create one with `skillplane agent create NAME SKILL...`.";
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
    fields({
      Description: agent.description,
      Made: `${agent.createdAt} by ${agent.author}`,
      ETag: agent.etag,
    }),
    rows.length > 0 && table(["VERSION", "REFERENCE"], rows),
    agent.skills.flatMap(({ problem }) => problem ?? []).join("\n"),
  );
}
