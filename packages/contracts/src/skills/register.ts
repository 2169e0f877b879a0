import validSemver from "semver/functions/valid.js";
import { z } from "zod";
import { formatBytes, limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { position, shortText, shortTexts, text } from "../values.ts";
import { allowSecrets, writeOutcome } from "./files.ts";
import { whyGated } from "./info.ts";
import { deriveName } from "./name.ts";
import { reference } from "./reference.ts";
import { finding, jsonSchema, sha256Hex } from "./version.ts";

const toolName = shortText.regex(
  /^[\w*@][\w*@.:/-]*(\(.*\))?$/,
  "must be one name, such as read, knowledge:search or Bash(git log *)",
);
const toolNames = z.array(toolName).max(256).default([]);

const schemaOrShorthand = jsonSchema
  .refine((schema) => JSON.stringify(schema).length <= limits.schemaBytes, {
    message: `is past the limit of ${formatBytes(limits.schemaBytes)}`,
    params: { limit: true },
  })
  .describe('A JSON Schema, or shorthand such as `{"goal": "string", "links?": ["string"]}`.');

const definition = z.strictObject({
  skillId: shortText
    .refine((id) => deriveName(id) !== "", "must hold a letter or a digit")
    .describe("The skill's name in any spelling, such as `Acme.Skill.DraftPlan`."),
  version: shortText.refine(
    (version) => validSemver(version) === version,
    "must be a semver such as 1.4.0 or 2.0.0-rc.1, without build metadata",
  ),
  description: text.trim().min(1).max(8192).describe("Also the summary, which selection scores."),
  content: text.describe("The Markdown instructions."),
  input: schemaOrShorthand.optional(),
  output: schemaOrShorthand.optional(),
  tools: toolNames.describe("The tools that it needs."),
  optionalTools: toolNames,
  permissions: toolNames,
  maxToolCalls: z.int().min(1).optional(),
  model: z
    .strictObject({ capability: shortText, tokenBudgetHint: z.int().min(1) })
    .partial()
    .default({}),
  validation: shortTexts.default([]).describe("The checks that a runtime applies to a run."),
  clusterAffinity: z.union([shortText, shortTexts]).default([]),
  dependsOn: z.array(reference).max(256).default([]),
  category: shortText.optional(),
  tags: shortTexts.optional(),
  owner: shortText.optional(),
});
export type SkillDefinition = z.output<typeof definition>;

export const registerOperations = defineOperations("registry", {
  registerSkill: {
    summary: "Publish a definition as the version it names. Repeating it makes no other version.",
    scope: "operator",
    http: { method: "POST", path: "/skills/register", status: 201 },
    maxBytes: 8 * limits.skillMdBytes,
    input: definition.extend({ allowSecrets }),
    output: z.object({
      skillId: z.string().describe("As it was given."),
      version: z.string(),
      name: z.string(),
      ref: z.string(),
      digest: sha256Hex,
      outcome: writeOutcome,
      whyGated,
      findings: z.array(finding),
      position,
    }),
  },
});
