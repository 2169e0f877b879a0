import { z } from "zod";
import { limits } from "../limits.ts";
import { isValidName } from "../skills/name.ts";

const NAME_RULE = `must be at most ${limits.nameCharacters} lower-case letters, digits and single inner hyphens`;

const name = z.string().max(256).refine(isValidName, NAME_RULE);

export const namePrefix = name.describe("Names each skill `PREFIX-name`.");

/** Only on a version whose names in the catalogue differ from those in its files, as with a prefix. */
export const naming = z
  .object({
    name: name.describe("The skill's name in the catalogue."),
    writtenName: name.describe("The name that its files give it."),
    plugin: name.optional().describe("Present if the name includes that of the skill's plugin."),
    references: z
      .record(name, name)
      .optional()
      .describe("The catalogue's name for each dependency that the files call otherwise."),
  })
  .describe("How the names in the files map to those in the catalogue. The files are not changed.");
export type Naming = z.infer<typeof naming>;
