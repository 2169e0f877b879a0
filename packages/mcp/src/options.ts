import type { Client } from "@skillplane/client";

export interface McpOptions {
  client: Client;
  /** Serve only this agent's skills, at its versions. */
  agent?: string;
  /** False if the token is known to lack the `runtime` scope. Otherwise a refusal tells. */
  mayUseSessions?: boolean;
  /** Given where the hook selects, since `select_skills` would deliver each skill a second time. */
  hook?: {
    /** A skill's instructions in a form from which the hook can tell that the model has them. */
    present(client: Client, skill: { ref: string; content: string }): Promise<string>;
  };
}
