import { z } from "zod";
import { text } from "../values.ts";
import { namePrefix } from "./naming.ts";

/** What a source remembers from one sync to the next. The syncing client applies it to the tree. */
export const sourceSettings = z.object({
  prefix: namePrefix.nullable(),
  exclude: z
    .array(text.max(512).regex(/^.+$/, "must be one line"))
    .max(1000)
    .describe("Globs of the folders to leave out, read as a `.gitignore` at the tree's root."),
});
export type SourceSettings = z.infer<typeof sourceSettings>;
