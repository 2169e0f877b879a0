import type { Client } from "@skillplane/client";

export interface McpOptions {
  client: Client;
  /** Serve only this agent's skills, at its versions. */
  agent?: string;
  /** False if the token is known to lack the `runtime` scope. Otherwise a refusal shows that. */
  mayUseSessions?: boolean;
  /** Set if a coding agent's prompt hook already adds the skills. `select_skills` is then left out. */
  hook?: {
    /** A skill's instructions in a form from which the hook can tell that the model has them. */
    present(client: Client, skill: { ref: string; content: string }): Promise<string>;
  };
}
