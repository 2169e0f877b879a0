import { isProblem, parseInput } from "@skillplane/contracts";
import { z } from "zod";
import type { Client } from "./client.ts";

/** A tool for a model. Map `inputSchema` to your provider's field, such as `parameters`. */
export interface SkillTool {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
  /** Resolves to text for the model, also when the call is refused. */
  run(input: unknown): Promise<string>;
}

const ref = z.string().describe("The skill's name or reference, as the prompt gives it.");

/** The two read-only tools that let a model fetch what the prompt only lists. */
export function skillTools(client: Client): SkillTool[] {
  return [
    tool(
      "load_skill",
      "Read a skill's full instructions, and the paths of its other files.",
      z.object({ ref }),
      async (input) => {
        const { content, files } = await client.loadSkill(input);
        return files.length > 0 ? `${content}\nFiles:\n${files.join("\n")}` : content;
      },
    ),
    tool(
      "read_skill_resource",
      "Read one of a skill's files.",
      z.object({ ref, path: z.string().describe("The file's path within the skill.") }),
      async (input) => {
        const { path, size, encoding, content } = await client.readSkillResource(input);
        return encoding === "utf-8" ? content : `${path} is a binary file of ${size} bytes.`;
      },
    ),
  ];
}

function tool<Schema extends z.ZodObject>(
  name: string,
  description: string,
  schema: Schema,
  run: (input: z.output<Schema>) => Promise<string>,
): SkillTool {
  const { $schema, ...inputSchema } = z.toJSONSchema(schema);
  return {
    name,
    description,
    inputSchema,
    run: async (input) => {
      try {
        return await run(parseInput(schema, input));
      } catch (error) {
        if (isProblem(error)) return `Error: ${error.message}`;
        throw error;
      }
    },
  };
}
