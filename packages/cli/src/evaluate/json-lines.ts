import { isProblem, Problem, parseInput } from "@skillplane/contracts";
import type { z } from "zod";
import { readGivenText } from "../terminal/given-file.ts";

/** Reads one JSON value from each line that is not blank. */
export async function readJsonLines<S extends z.ZodType>(
  path: string,
  schema: S,
): Promise<z.output<S>[]> {
  const lines = (await readGivenText(path)).split(/\r\n?|\n/);
  return lines.flatMap((line, index) => {
    if (line.trim() === "") return [];
    try {
      return [parseInput(schema, JSON.parse(line))];
    } catch (error) {
      const cause = isProblem(error) ? error.message : "is not one whole JSON value";
      throw new Problem("invalid_input", `${path}, line ${index + 1}: ${cause}`);
    }
  });
}
