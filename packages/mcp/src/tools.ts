import { randomUUID } from "node:crypto";
import type { McpServer } from "@modelcontextprotocol/server";
import { type Client, type SkillTool, selectionTool, skillTools } from "@skillplane/client";
import { isProblem } from "@skillplane/contracts";
import { z } from "zod";

export interface McpOptions {
  client: Client;
  /** Serve only this agent's skills, at its versions. */
  agent?: string;
  /** False if the token is known to lack the `runtime` scope. Otherwise a refusal tells. */
  mayUseSessions?: boolean;
}

const SELECT = "select_skills";
const TAKE_A_SESSION = [SELECT, "load_skill"];
const ANNOTATIONS = { readOnlyHint: true, openWorldHint: false };

const sessionArgument = z
  .string()
  .optional()
  .describe(`The session that ${SELECT} gave in this conversation. Leave it out until it has.`);

/**
 * MCP does not tell a server which conversation a call belongs to: one connection may serve many,
 * and over HTTP nothing is kept. So `select_skills` starts a session, and the model passes it back.
 */
export function registerTools(
  server: McpServer,
  { client, agent, mayUseSessions = true }: McpOptions,
): void {
  function toolsIn(session: string | undefined): SkillTool[] {
    return [selectionTool(client, { agent, session }), ...skillTools(client, { agent, session })];
  }

  async function answer(tool: SkillTool, input: Record<string, unknown>): Promise<string[]> {
    const given = sessionArgument.parse(input.session);
    // Some models send an empty string for an argument that they have no value for.
    const session = given || (tool.name === SELECT ? `mcp:${randomUUID()}` : undefined);
    if (!session || !mayUseSessions) return [await tool.call(input)];
    try {
      const inSession = toolsIn(session).find(({ name }) => name === tool.name) as SkillTool;
      const text = await inSession.call(input);
      return given ? [text] : [text, howToPass(session)];
    } catch (error) {
      if (!isProblem(error, "forbidden")) throw error;
      mayUseSessions = false;
      return [await tool.call(input)];
    }
  }

  for (const tool of toolsIn(undefined)) {
    const { name, description, schema } = tool;
    const takesSession = mayUseSessions && TAKE_A_SESSION.includes(name);
    const inputSchema = takesSession ? schema.extend({ session: sessionArgument }) : schema;
    const definition = { description, inputSchema, annotations: ANNOTATIONS };
    server.registerTool(name, definition, async (input: Record<string, unknown>) => ({
      content: (await answer(tool, input)).map((text) => ({ type: "text" as const, text })),
    }));
  }
}

function howToPass(session: string): string {
  return `In this conversation, pass "session": "${session}" to ${TAKE_A_SESSION.join(" and ")}.`;
}
