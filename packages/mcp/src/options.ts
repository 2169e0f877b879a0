import type { Client } from "@skillplane/client";

export interface McpOptions {
  client: Client;
  /** Serve only this agent's skills, at its versions. */
  agent?: string;
  /** False if the token is known to lack the `runtime` scope. Otherwise a refusal tells. */
  mayUseSessions?: boolean;
  /** False where the hook selects: `select_skills` would then deliver each skill a second time. */
  select?: boolean;
}
