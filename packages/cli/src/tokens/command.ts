import { scopes } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { allItems } from "../connection/all-items.ts";
import { connect } from "../connection/connect.ts";
import { print, remark, repeated } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";
import { parseExpiry } from "./expiry.ts";

export function addToken(program: Command): void {
  const token = program.command("token").description("manage tokens");

  token
    .command("create")
    .description("create a token, and its tenant if that is new")
    .addOption(new Option("--scope <scope>").choices(scopes).makeOptionMandatory())
    .option("--tenant <tenant>", "another tenant than your own (owners)")
    .option("--name <name>", "the author that history shows for this token")
    .option("--team <team>", "let it change this team's skills; repeat it for more", repeated)
    .option(
      "--source <id>",
      "let it sync this source (a viewer: only dry runs), and only read besides",
    )
    .option("--expires <when>", "after a time such as 12h or 30d, or on a date", parseExpiry)
    .action(async ({ expires, team: teams, ...options }) => {
      const created = await connect().createToken({ ...options, teams, expiresAt: expires });
      print(created, () => {
        remark(`Created ${created.name} for the tenant ${created.tenant}. It is shown only once.`);
        if (created.expiresAt) remark(`It expires at ${created.expiresAt}.`);
        return created.token;
      });
    });

  token
    .command("list")
    .description("list tokens, without their secrets")
    .option("--tenant <tenant>", "another tenant than your own (owners)")
    .option("--all", "include expired and revoked tokens")
    .action(async ({ tenant, all }) => {
      const client = connect();
      const status = all ? "all" : "active";
      const tokens = await allItems(
        (page) => client.listTokens({ tenant, status, ...page }),
        "tokens",
      );
      print({ tokens }, () =>
        table(
          ["ID", "SCOPE", "STATUS", "EXPIRES", "NAME", "TEAMS"],
          tokens.map((row) => [
            row.id,
            row.source ? `${row.scope} of ${row.source}` : row.scope,
            row.status,
            row.expiresAt ?? "never",
            row.name,
            row.teams?.join(", ") ?? "",
          ]),
        ),
      );
    });

  token
    .command("revoke")
    .description("revoke a token, for good")
    .argument("<id>", "the token's id, as `token list` shows it")
    .action(async (id) => {
      const revoked = await connect().revokeToken({ id });
      print(revoked, () => `Revoked ${revoked.name} of the tenant ${revoked.tenant}.`);
    });
}
