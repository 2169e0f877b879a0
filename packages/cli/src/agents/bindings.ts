import {
  type BindingTarget,
  orRefuse,
  parseReference,
  type SkillUses,
} from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { connect } from "../connection/connect.ts";
import { ifMatchOption } from "../terminal/if-match.ts";
import { print } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

interface BindOptions {
  agent?: string;
  workflow?: string;
  node?: string;
  standalone?: boolean;
}

export function addBindings(program: Command): void {
  program
    .command("bind")
    .description("bind a skill to an agent, to a workflow node, or as standalone")
    .argument("<ref>", "the skill, with a range if it is for an agent")
    .addOption(
      new Option("--agent <agent>", "the agent gets the skill").conflicts(["workflow", "node"]),
    )
    .option("--workflow <id>", "with --node: record its use in a workflow")
    .option("--node <id>")
    .addOption(
      new Option("--standalone", "record its use on its own").conflicts([
        "agent",
        "workflow",
        "node",
      ]),
    )
    .option("--remove", "undo the binding")
    .addOption(ifMatchOption("uses"))
    .action(async (ref, options, command) => {
      const target =
        targetOf(options) ??
        command.error("error: give --agent, --workflow with --node, or --standalone");
      const client = connect();
      const etag = options.ifMatch;
      const uses = await (options.remove
        ? client.unbindSkill({ name: orRefuse(parseReference(ref)).name, from: target, etag })
        : client.bindSkill({ ref, to: target, etag }));
      print(uses, () => describeUses(uses));
    });

  program
    .command("uses <name>")
    .description("show who uses a skill")
    .action(async (name) => {
      const uses = await connect().getSkillUses({ name });
      print(uses, () => describeUses(uses));
    });
}

function targetOf({ agent, workflow, node, standalone }: BindOptions): BindingTarget | undefined {
  if (agent !== undefined) return { kind: "agent", agent };
  if (workflow && node) return { kind: "workflow_node", workflow, node };
  return standalone ? { kind: "standalone" } : undefined;
}

export function describeUses(uses: SkillUses & { name: string }): string {
  const rows = [
    ...uses.agents.map(({ agent, reference }) => ["agent", agent, reference]),
    ...uses.workflowNodes.map(({ workflow, node }) => ["workflow", workflow, `node ${node}`]),
    ...uses.dependents.map((name) => ["skill", name, "a dependency"]),
    ...(uses.standalone ? [["standalone", "", ""]] : []),
  ];
  return rows.length > 0 ? table(["USED BY", "NAME", "AS"], rows) : `Nothing uses ${uses.name}.`;
}
