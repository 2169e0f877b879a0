import type { z } from "zod";

export interface Tool<Schema extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  schema: Schema;
  /** Whether a call joins the conversation's session, or also starts one if there is none. */
  session?: "joins" | "starts";
  /** Resolves to the result's blocks of text. A refusal is thrown. */
  call(input: z.output<Schema>, session?: string): Promise<string[]>;
}

/** Infers the input's type from the schema. */
export function defineTool<Schema extends z.ZodObject>(tool: Tool<Schema>): Tool {
  return tool;
}

const BRIEF_CHARACTERS = 250;

/** The start of a summary, on one line. */
export function brief(summary: string): string {
  const line = summary.replace(/\s+/g, " ");
  if (line.length <= BRIEF_CHARACTERS) return line;
  return `${line.slice(0, BRIEF_CHARACTERS).toWellFormed()}…`;
}
