import type { Command } from "commander";
import { connect, serverUrl } from "../connection/connect.ts";
import { print, remark } from "../terminal/output.ts";

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .description("serve skills to an MCP client over stdio")
    .option("--agent <agent>", "only this agent's skills, at its versions")
    .option("--with-hook", "leave selecting to the hook, which the client also runs")
    .action(async ({ agent, withHook }) => {
      const client = connect();
      const { serveMcpOverStdio } = await import("@skillplane/mcp");
      const hook = withHook && { present: (await import("../hook/load.ts")).presentOverMcp };
      serveMcpOverStdio({ client, agent, hook });
    });
}

export function addShare(program: Command): void {
  program
    .command("share")
    .description("make a read-only URL that `npx skills add` installs from (admins)")
    .option("--name <name>", "the name of the URL's token", "shared-url")
    .action(async ({ name }) => {
      const grant = { scope: "viewer", skillsOnly: true, name } as const;
      const { id, tenant, token } = await connect().createToken(grant);
      const url = `${serverUrl().replace(/\/+$/, "")}/t/${tenant}/${token}`;
      print({ url, tokenId: id }, () => {
        remark(`Anyone with this URL can download the skills of the tenant ${tenant}.`);
        remark(`To end that, run \`skillplane token revoke ${id}\`.`);
        return url;
      });
    });
}
