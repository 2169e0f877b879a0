import { type Scope, scopes } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { connect } from "../connection/connect.ts";
import { print, remark } from "../terminal/output.ts";

export function addToken(program: Command): void {
  const token = program.command("token").description("manage tokens");

  token
    .command("create")
    .description("create a token, and its tenant if that is new")
    .addOption(new Option("--scope <scope>").choices(scopes).makeOptionMandatory())
    .option("--tenant <tenant>", "another tenant than your own (owners)")
    .option("--name <name>", "the author that history shows for this token")
    .action(async (options: { scope: Scope }, command: Command) => {
      const created = await (await connect()).createToken(options);
      print(command, created, () => {
        remark(`Created ${created.name} for the tenant ${created.tenant}. It is shown only once.`);
        return created.token;
      });
    });
}
