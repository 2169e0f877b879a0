import { z } from "zod";
import { timestamp } from "../values.ts";
import { versionCause } from "./events.ts";
import { fileEntry, finding, sha256Hex, skillDetails, versionFields } from "./version.ts";

export const skillStatus = z.enum(["active", "archived"]);

export const versionInfo = z.object({
  number: z.int(),
  semver: z.string(),
  digest: sha256Hex,
  cause: versionCause,
  labels: z.array(z.string()),
  author: z.string(),
  createdAt: timestamp,
});
export type VersionInfo = z.infer<typeof versionInfo>;

/** A skill as lists show it. */
export const skillHead = z.object({
  name: z.string(),
  ref: z.string(),
  status: skillStatus,
  summary: z.string(),
  ...skillDetails.shape,
  version: versionInfo,
  createdAt: timestamp,
  updatedAt: timestamp,
});
export type SkillHead = z.infer<typeof skillHead>;

/** A skill at one version, without its content. */
export const skillInfo = z.object({
  ...skillHead.shape,
  ...versionFields.shape,
  files: z.array(fileEntry),
  findings: z.array(finding),
});
export type SkillInfo = z.infer<typeof skillInfo>;
