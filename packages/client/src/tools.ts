import { attachments, isProblem, parseInput } from "@skillplane/contracts";
import { z } from "zod";
import type { Client } from "./client.ts";

/** A tool for a model. Map `inputSchema` to your provider's field, such as `parameters`. */
export interface SkillTool {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
  /** The same schema, for frameworks that take one from zod. */
  schema: z.ZodObject;
  /** As `run`, but a refusal is thrown. */
  call(input: unknown): Promise<string>;
  /** Resolves to text for the model, also when the call is refused. */
  run(input: unknown): Promise<string>;
}

export interface ToolOptions {
  /** Reach only this agent's skills, at its versions. */
  agent?: string;
  /**
   * The conversation's session, which needs the `runtime` scope. A skill that the model loads is
   * then carried, and Skillplane learns what selection missed.
   */
  session?: string;
}

const ref = z
  .string()
  .describe("The skill's name or reference, as the prompt or the shortlist gives it.");

/** The two tools that let a model fetch what the prompt or a shortlist only lists. */
export function skillTools(client: Client, { agent, session }: ToolOptions = {}): SkillTool[] {
  return [
    tool(
      "load_skill",
      "Read a skill's full instructions, and the paths of its other files.",
      z.object({ ref }),
      async (input) => {
        const { content, files } = await client.loadSkill({ ...input, agent, session });
        return files.length > 0 ? `${content}\nFiles:\n${files.join("\n")}` : content;
      },
    ),
    tool(
      "read_skill_resource",
      "Read one of a skill's files.",
      z.object({ ref, path: z.string().describe("The file's path within the skill.") }),
      async (input) => {
        const { path, size, encoding, content } = await client.readSkillResource({
          ...input,
          agent,
        });
        return encoding === "utf-8" ? content : `${path} is a binary file of ${size} bytes.`;
      },
    ),
  ];
}

/**
 * For a runtime that leaves it to the model to ask for a selection. Give it `skillTools` too, with
 * which it loads a skill of the shortlist.
 */
export function selectionTool(client: Client, { agent, session }: ToolOptions = {}): SkillTool {
  return tool(
    "select_skills",
    "Find the skills that apply to a request, with their instructions. Call it before a task.",
    z.object({
      message: z.string().describe("The user's request, in their own words."),
      attachments: attachments.optional().describe("The files that came with the request."),
    }),
    async (input) => {
      const { prompt, shortlistPrompt } = await client.select({ ...input, agent, session });
      return prompt + shortlistPrompt || "No skill applies to this request.";
    },
  );
}

function tool<Schema extends z.ZodObject>(
  name: string,
  description: string,
  schema: Schema,
  run: (input: z.output<Schema>) => Promise<string>,
): SkillTool {
  const { $schema, ...inputSchema } = z.toJSONSchema(schema);
  const call = async (input: unknown): Promise<string> => run(parseInput(schema, input));
  return {
    name,
    description,
    inputSchema,
    schema,
    call,
    run: async (input) => {
      try {
        return await call(input);
      } catch (error) {
        if (isProblem(error)) return `Error: ${error.message}`;
        throw error;
      }
    },
  };
}
