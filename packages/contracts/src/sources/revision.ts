import { z } from "zod";
import { sourceName } from "../access/scope.ts";
import { shortText, text } from "../values.ts";

/** A repository's address without the user, password or query, where a token can stand. */
export function withoutCredentials(repository: string): string {
  return repository.replace(/^([a-z][a-z0-9+.-]*:\/\/)?[^/]*@/i, "$1").replace(/\?.*/s, "");
}

export const treePath = text.max(4096).describe("The skill's folder within its repository.");

/** Which Git commit some files came from. Every field is optional, since Git may not know. */
export const revision = z.object({
  repository: text.max(2048).overwrite(withoutCredentials).optional(),
  commit: shortText.optional(),
  author: shortText.optional().describe("The commit's author."),
  uncommitted: z.boolean().optional().describe("The tree had changes that the commit lacks."),
});
export type Revision = z.infer<typeof revision>;

export const gitOrigin = revision.extend({ kind: z.literal("git"), path: treePath });
export type GitOrigin = z.infer<typeof gitOrigin>;

export const sourceOrigin = gitOrigin.extend({
  kind: z.literal("source"),
  inheritsTriggers: z
    .literal(true)
    .optional()
    .describe("The tree had no `agents/skillplane.yaml`, so the version kept the server's."),
  source: sourceName,
});
export type SourceOrigin = z.infer<typeof sourceOrigin>;
