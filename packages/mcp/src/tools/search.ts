import { deriveName, type SkillHead } from "@skillplane/contracts";
import { z } from "zod";
import type { McpOptions } from "../options.ts";
import { brief, defineTool, type Tool } from "./tool.ts";

/** With brief summaries, this many fit in a page in any script. */
const RESULTS = 10;

export function searchTool({ client, agent }: McpOptions): Tool {
  /** A skill that is selected only by name is listed only for that name. Search results lack the flag. */
  async function mayOffer({ name, ref }: SkillHead, query: string): Promise<boolean> {
    return name === deriveName(query) || (await client.getSkill({ ref })).implicit;
  }

  return defineTool({
    name: "search_skills",
    description: "Look skills up by name or subject. It gives summaries, and no instructions.",
    schema: z.object({
      query: z.string().describe("A name or a few words. An empty query lists every skill."),
      cursor: z.string().optional().describe("Where to go on, as the previous result gave it."),
    }),
    call: async ({ query, cursor }) => {
      const request = { query, agent, cursor: cursor || undefined, limit: RESULTS };
      const { skills, nextCursor } = await client.search(request);
      const isOffered = await Promise.all(skills.map((skill) => mayOffer(skill, query)));
      const lines = skills
        .filter((_, index) => isOffered[index])
        .map(({ ref, summary }) => `- ${ref}: ${brief(summary)}`);

      if (lines.length > 0) lines.push("To read one, call load_skill with its reference.");
      if (nextCursor) lines.push(`For more, search again with "cursor": "${nextCursor}".`);
      return [lines.join("\n") || "No skill matches."];
    },
  });
}
