import { isProblem, type Scope } from "@skillplane/contracts";
import { connect, serverUrl } from "../connection/connect.ts";

export type Connection =
  | { ok: true; url: string; tenant: string; scope: Scope }
  | { ok: false; url: string; error: string };

/** Reaches the server as the hook and MCP will. A search shows that the token may read the agent's skills. */
export async function checkConnection(agent: string | undefined): Promise<Connection> {
  const url = serverUrl();
  try {
    const client = connect();
    const { tenant, scope } = await client.whoAmI();
    await client.search({ query: "", agent, limit: 1 });
    return { ok: true, url, tenant, scope };
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { ok: false, url, error: error.message };
  }
}
