import { z } from "zod";
import { frontmatterFields, shapeOf, triggerFields } from "./fields.ts";

export const sha256Hex = z.string().regex(/^[0-9a-f]{64}$/);

export const fileEntry = z.object({
  path: z.string(),
  size: z.int(),
  executable: z.boolean(),
  digest: sha256Hex,
});
export type FileEntry = z.infer<typeof fileEntry>;

export const severities = ["info", "warning", "error"] as const;

/** Something a reader of the skill should know. A finding alone refuses nothing. */
export const finding = z.object({
  rule: z.string(),
  severity: z.enum(severities),
  message: z.string(),
  file: z.string(),
  line: z.int().optional(),
});
export type Finding = z.infer<typeof finding>;

/** The findings of this severity or a higher one. */
export function findingsFrom(severity: Finding["severity"], findings: Finding[]): Finding[] {
  const least = severities.indexOf(severity);
  return findings.filter((each) => severities.indexOf(each.severity) >= least);
}

export const jsonSchema = z.record(z.string(), z.unknown());
export type JsonSchema = z.infer<typeof jsonSchema>;

/** What a run of the skill takes and gives. */
const contract = z.object({ input: jsonSchema.optional(), output: jsonSchema.optional() });
export type Contract = z.infer<typeof contract>;

export const triggers = z.object(shapeOf(triggerFields, "stored"));
export type Triggers = z.infer<typeof triggers>;

/** What a version's files say, parsed once when the version is made. */
export const versionFields = z.object({
  summary: z.string(),
  /** The frontmatter's `when_to_use` and trigger hints, which are scored with the summary. */
  whenToUse: z.string().optional(),
  ...shapeOf(frontmatterFields, "stored"),
  /** False when the skill may be selected only by name. */
  implicit: z.boolean(),
  triggers,
  contract: contract.optional(),
  /** What a runtime must grant before it runs the skill. The skill itself grants nothing. */
  permissions: z.array(z.string()).optional(),
  model: z
    .object({ capability: z.string().optional(), tokenBudgetHint: z.int().optional() })
    .optional(),
  /** The names of the checks that a runtime applies to a run. */
  validation: z.array(z.string()).optional(),
  /** The clusters of agents that the skill is meant for. */
  clusterAffinity: z.array(z.string()).optional(),
});
export type VersionFields = z.infer<typeof versionFields>;

/** What describes a skill in the catalogue. Changing these makes no version. */
export const skillDetails = z.object({
  description: z.string(),
  tags: z.array(z.string()),
  category: z.string().nullable(),
  owner: z.string().nullable(),
  metadata: z.record(z.string(), z.unknown()).optional(),
});
export type SkillDetails = z.infer<typeof skillDetails>;

/** Whether the description in the version's `SKILL.md` goes on past its summary. */
export function isSummaryCut({ findings }: { findings: readonly Finding[] }): boolean {
  return findings.some(({ rule }) => rule === "description-too-long");
}
