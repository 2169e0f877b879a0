import { z } from "zod";
import { defineOperations } from "../operation.ts";
import { nextCursor, pageRequest, position } from "../values.ts";
import { triggerFields } from "./fields.ts";
import { moreToCome } from "./files.ts";
import { ownershipFilter } from "./filter.ts";
import { skillName } from "./reference.ts";
import type { VersionFields } from "./version.ts";

/** Examples would not help a skill that is selected only by name. */
export function needsExamples({
  implicit,
  triggers,
}: Pick<VersionFields, "implicit" | "triggers">): boolean {
  return implicit && triggers.examples.length === 0;
}

export const skillExamples = z.object({
  name: skillName,
  examples: triggerFields.examples.input.unwrap().min(1),
});
export type SkillExamples = z.infer<typeof skillExamples>;

export const exampleOperations = defineOperations("registry", {
  listSkillsWithoutExamples: {
    summary: "List the skills whose newest version has no examples, except those of other teams.",
    scope: "viewer",
    http: { method: "GET", path: "/examples/todo" },
    input: z.strictObject({ ...ownershipFilter.shape, ...pageRequest }),
    output: z.object({
      skills: z.array(
        z.object({
          name: z.string(),
          summary: z.string(),
          builtIn: z.boolean().describe("Whether it is a built-in skill that nobody has changed."),
        }),
      ),
      nextCursor,
    }),
  },
  addExamples: {
    summary: "Add examples to a skill's newest version, as a version with the cause `calibration`.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{name}/examples" },
    input: z.strictObject({
      ...skillExamples.shape,
      dryRun: z.boolean().default(false).describe("Check and answer, and write nothing."),
      moreToCome,
    }),
    output: z.object({
      ref: z.string().describe("The version that has the examples."),
      added: z.int().describe("How many were new. If none was, no version is made."),
      gated: z.boolean().describe("Whether that version waits at the release gate."),
      position,
    }),
  },
});
