import { McpServer, ResourceNotFoundError } from "@modelcontextprotocol/server";
import { SkillsExtension } from "@modelcontextprotocol/server/ext/skills";
import type { McpOptions } from "./options.ts";
import { skillSource } from "./skill-source.ts";
import { registerTools } from "./tools/register.ts";

const INSTRUCTIONS =
  "Skills are this team's instructions for particular tasks. Call select_skills with the " +
  "user's request before you start on a task, and follow the skills that it returns. " +
  "It may also list skills that might fit: if one does, read it with load_skill.";

const INSTRUCTIONS_BESIDE_HOOK =
  "Skills are this team's instructions for particular tasks. Those that apply are added to " +
  "the user's request for you, so do not load one that the conversation already has. " +
  "To find another, call search_skills, and read it with load_skill. " +
  "If you may not read a skill's base directory, use load_skill and read_skill_resource.";

export function createServer(options: McpOptions): McpServer {
  const source = skillSource(options.client, options.agent);
  const server = new McpServer(
    { name: "skillplane", version: "1" },
    {
      instructions: options.hook ? INSTRUCTIONS_BESIDE_HOOK : INSTRUCTIONS,
      capabilities: { tools: { listChanged: false }, resources: { listChanged: false } },
      extensions: [new SkillsExtension({ source })],
    },
  );

  // This replaces the extension's handler, whose base64 encoder is over 200 times slower than
  // Node's and would hold the event loop for a second on a large file.
  server.server.setRequestHandler("resources/read", async ({ params }, context) => {
    const uri = URL.canParse(params.uri) ? new URL(params.uri).href : params.uri;
    const file = await source.read(uri, context);
    if (!file) throw new ResourceNotFoundError(uri);
    const content = "text" in file ? file : { blob: Buffer.from(file.bytes).toString("base64") };
    return { contents: [{ uri, mimeType: file.mimeType, ...content }] };
  });

  registerTools(server, options);
  return server;
}
