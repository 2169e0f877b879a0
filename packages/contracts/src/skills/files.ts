import { z } from "zod";
import { limits } from "../limits.ts";
import { naming } from "../sources/naming.ts";

export const wireFile = z.strictObject({
  path: z.string().max(4096).describe("Within the skill, with `/` between folders."),
  data: z.base64(),
  executable: z.boolean().default(false),
});
export type WireFile = z.infer<typeof wireFile>;

export const wireSkill = z.strictObject({
  files: z.array(wireFile),
  folder: z.string().max(4096).optional().describe("The name of the folder it was read from."),
  naming: naming.optional(),
});

export const moreToCome = z
  .boolean()
  .optional()
  .describe("True in all but the last request of a bulk change, which then gets one impact check.");

export const allowReserved = z.boolean().default(false).describe("Admins only.");

export const writeOutcome = z.enum(["created", "versioned", "unchanged"]);

export const allowSecrets = z
  .boolean()
  .optional()
  .describe("Store what looks like a secret, because it is a false alarm. Admins only.");

/** The size of a JSON request that carries this many bytes as base64. */
export function requestBytesFor(contentBytes: number): number {
  return Math.ceil((contentBytes * 4) / 3) + limits.busMessageBytes;
}

/** These two files configure runtimes, and hold nothing for a model to read. */
export function isAgentMetadata(path: string): boolean {
  return /^agents\/(openai|skillplane)\.yaml$/i.test(path);
}
