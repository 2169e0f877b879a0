import type { Command } from "commander";
import { describeUses } from "../agents/bindings.ts";
import { connect } from "../connection/connect.ts";
import { paragraphs, print } from "../terminal/output.ts";

export function addArchive(program: Command): void {
  program
    .command("archive")
    .description("stop selecting a skill, and keep its history")
    .argument("<name>")
    .action(async (name: string, _options, command: Command) => {
      const skill = await (await connect()).archiveSkill({ name });
      print(command, skill, () =>
        paragraphs(
          `Archived ${skill.name}.`,
          describeUses({ ...skill.affected, name: skill.name }),
        ),
      );
    });

  program
    .command("restore")
    .description("make an archived skill active again")
    .argument("<name>")
    .action(async (name: string, _options, command: Command) => {
      const skill = await (await connect()).restoreSkill({ name });
      print(command, skill, () => `Restored ${skill.name}.`);
    });
}
