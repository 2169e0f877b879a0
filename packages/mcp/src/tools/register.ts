import { randomUUID } from "node:crypto";
import type { McpServer } from "@modelcontextprotocol/server";
import { isProblem } from "@skillplane/contracts";
import { z } from "zod";
import type { McpOptions } from "../options.ts";
import { loadSkillTool, readResourceTool } from "./loaders.ts";
import { searchTool } from "./search.ts";
import { selectTool } from "./select.ts";
import type { Tool } from "./tool.ts";

const ANNOTATIONS = { readOnlyHint: true, openWorldHint: false };

const SESSION_FROM_SELECT =
  "The session that select_skills gave in this conversation. Leave it out until it has.";
const SESSION_FROM_HOOK = "What follows --session in the shortlist's command, if it has that.";

/**
 * MCP does not tell a server which conversation a call belongs to: one connection may serve many,
 * and over HTTP nothing is kept. So `select_skills` starts a session, and the model passes it back.
 */
export function registerTools(server: McpServer, options: McpOptions): void {
  let { mayUseSessions = true } = options;
  const sessionArgument = z
    .string()
    .optional()
    .describe(options.hook ? SESSION_FROM_HOOK : SESSION_FROM_SELECT);

  async function answer(tool: Tool, arguments_: Record<string, unknown>): Promise<string[]> {
    const { session: passed, ...input } = arguments_;
    const given = sessionArgument.parse(passed);
    // Some models send an empty string for an argument that they have no value for.
    const session = given || (tool.session === "starts" ? `mcp:${randomUUID()}` : undefined);
    if (!session || !mayUseSessions) return tool.call(input);
    try {
      const texts = await tool.call(input, session);
      return given ? texts : [...texts, howToPass(session)];
    } catch (error) {
      if (!isProblem(error, "forbidden")) throw error;
      mayUseSessions = false;
      return tool.call(input);
    }
  }

  const tools = [
    ...(options.hook ? [] : [selectTool(options)]),
    searchTool(options),
    loadSkillTool(options),
    readResourceTool(options),
  ];
  for (const tool of tools) {
    const { name, description, schema } = tool;
    const takesSession = mayUseSessions && tool.session !== undefined;
    const inputSchema = takesSession ? schema.extend({ session: sessionArgument }) : schema;
    const definition = { description, inputSchema, annotations: ANNOTATIONS };
    server.registerTool(name, definition, async (input: Record<string, unknown>) => ({
      content: (await answer(tool, input)).map((text) => ({ type: "text" as const, text })),
    }));
  }
}

function howToPass(session: string): string {
  return `In this conversation, pass "session": "${session}" to select_skills and load_skill.`;
}
