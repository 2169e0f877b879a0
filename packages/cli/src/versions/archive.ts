import type { Command } from "commander";
import { describeUses } from "../agents/bindings.ts";
import { connect } from "../connection/connect.ts";
import { paragraphs, print } from "../terminal/output.ts";

export function addArchive(program: Command): void {
  program
    .command("archive <name>")
    .description("stop selecting a skill, and keep its history")
    .action(async (name) => {
      const skill = await connect().archiveSkill({ name });
      print(skill, () =>
        paragraphs(
          `Archived ${skill.name}.`,
          describeUses({ ...skill.affected, name: skill.name }),
        ),
      );
    });

  program
    .command("restore <name>")
    .description("make an archived skill active again")
    .action(async (name) => {
      const skill = await connect().restoreSkill({ name });
      print(skill, () => `Restored ${skill.name}.`);
    });
}
