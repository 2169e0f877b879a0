import { z } from "zod";
import { limits } from "../limits.ts";
import { deriveName, isValidName } from "../skills/name.ts";
import { text } from "../values.ts";

const spelling = text
  .max(256)
  .refine(
    (written) => !written.includes("::"),
    'must not hold "::", since names such as "skill::pdf" are reserved for calibration',
  );

/** An agent's name in any spelling, parsed to the name itself. */
export const agentName = spelling
  .refine((written) => !written.includes("@"), 'must be a name alone, with no "@" or version')
  .transform(deriveName)
  .pipe(
    z.string().refine(isValidName, `must have 1 to ${limits.nameCharacters} letters or digits`),
  );

export const agentReference = spelling
  .regex(/^[^@]+(@\d{1,9})?$/, "must be an agent's name, alone or with @ and a version's number")
  .describe("An agent's name for its newest version, or `name@3`.");

/** `written` must already have passed the `agentReference` schema. */
export function parseAgentReference(written: string): { name: string; number: number | undefined } {
  const [name = "", number] = written.split("@");
  return { name: deriveName(name), number: number === undefined ? undefined : Number(number) };
}
