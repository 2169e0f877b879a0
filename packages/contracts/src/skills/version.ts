import { z } from "zod";

/** Lower-case hex SHA-256. */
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

export const triggers = z.object({
  /** Messages that should select the skill. */
  examples: z.array(z.string()).default([]),
  /** Messages that should not. */
  counterExamples: z.array(z.string()).default([]),
  /** Short phrases that point to the skill wherever they occur in a message. */
  phrases: z.array(z.string()).default([]),
  /** The score at which the skill fires, in place of the usual 1. */
  threshold: z.number().positive().optional(),
});
export type Triggers = z.infer<typeof triggers>;

/** What a version's files say, parsed once when the version is made. */
export const versionFields = z.object({
  summary: z.string(),
  /** The frontmatter's `when_to_use`, which is scored with the summary. */
  whenToUse: z.string().optional(),
  allowedTools: z.array(z.string()),
  requiredTools: z.array(z.string()),
  optionalTools: z.array(z.string()),
  maxToolCalls: z.int().optional(),
  /** Skill references. */
  dependsOn: z.array(z.string()),
  /** False when the skill may be selected only by name. */
  implicit: z.boolean(),
  triggers,
});
export type VersionFields = z.infer<typeof versionFields>;

/** What describes a skill in the catalogue. Changing these makes no version. */
export const skillDetails = z.object({
  description: z.string(),
  tags: z.array(z.string()),
  category: z.string().nullable(),
  owner: z.string().nullable(),
});
export type SkillDetails = z.infer<typeof skillDetails>;
