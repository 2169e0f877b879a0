import { Problem } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { allItems } from "../connection/all-items.ts";
import { connect } from "../connection/connect.ts";
import { count, print } from "../terminal/output.ts";

export function addAssign(program: Command): void {
  program
    .command("assign")
    .description("give skills to a team (admin)")
    .argument("[names...]")
    .option("--team <team>", "the team that will own them")
    .addOption(
      new Option("--open", "give them no team, so any operator may change them").conflicts("team"),
    )
    .option("--source <id>", "every skill that this source syncs")
    .action(async (given, { team = null, open, source }, command) => {
      if (team === null && !open) command.error("error: give --team or --open");
      if (given.length === 0 && source === undefined) {
        command.error("error: name the skills, or give --source");
      }

      const client = connect();
      // Look every name up first, so that a misspelt one changes nothing.
      const skills: { name: string }[] = [];
      for (const name of given) skills.push(await client.listLabels({ name }));
      if (source !== undefined) {
        const synced = await allItems(
          (page) => client.listSkills({ source, status: "all", ...page }),
          "skills",
        );
        if (synced.length === 0) {
          throw new Problem("not_found", `No skill is synced from the source "${source}".`);
        }
        skills.push(...synced);
      }

      const names = [...new Set(skills.map(({ name }) => name))];
      for (const name of names) await client.assignTeam({ name, team });
      const amount = count(names.length, "skill");
      print({ team, skills: names }, () =>
        team === null ? `Opened ${amount} to every operator.` : `Gave ${amount} to ${team}.`,
      );
    });
}
