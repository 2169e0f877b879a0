import { z } from "zod";
import { defineOperations } from "../operation.ts";
import { etagInput, etagOutput } from "../preconditions.ts";
import { labelName, skillName, versionSelector } from "../skills/reference.ts";
import { position, text } from "../values.ts";

const skillLabels = z.object({
  name: z.string(),
  labels: z.record(z.string(), z.int()).describe("Version numbers by label, `latest` included."),
  held: z.boolean().describe("Whether `current` stays where it is when a version is made."),
  ...etagOutput,
});
export type SkillLabels = z.infer<typeof skillLabels>;

const writtenLabels = skillLabels.extend({ position });

export const labelOperations = defineOperations("registry", {
  listLabels: {
    summary: "List a skill's labels.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{name}/labels" },
    input: z.strictObject({ name: skillName }),
    output: skillLabels,
  },
  setLabel: {
    summary: "Point a label, such as `current` or `production`, at a version.",
    scope: "operator",
    http: { method: "PUT", path: "/skills/{name}/labels/{label}" },
    input: z.strictObject({
      name: skillName,
      label: labelName,
      version: versionSelector,
      ...etagInput,
    }),
    output: writtenLabels,
  },
  removeLabel: {
    summary: "Remove a label.",
    scope: "operator",
    http: { method: "DELETE", path: "/skills/{name}/labels/{label}" },
    input: z.strictObject({ name: skillName, label: labelName, ...etagInput }),
    output: writtenLabels,
  },
  holdCurrent: {
    summary: "Keep `current` where it is when versions are made.",
    scope: "operator",
    http: { method: "PUT", path: "/skills/{name}/hold" },
    input: z.strictObject({
      name: skillName,
      version: versionSelector.optional().describe("Move `current` to this version first."),
      ...etagInput,
    }),
    output: writtenLabels,
  },
  releaseCurrent: {
    summary: "End a hold. `current` moves to the newest version that is not gated.",
    scope: "operator",
    http: { method: "DELETE", path: "/skills/{name}/hold" },
    input: z.strictObject({ name: skillName, ...etagInput }),
    output: writtenLabels,
  },
  releaseVersion: {
    summary: "Override the release gate for one version.",
    scope: "admin",
    http: { method: "POST", path: "/skills/{name}/versions/{version}/release" },
    input: z.strictObject({
      name: skillName,
      version: versionSelector,
      reason: text.trim().min(1).max(1024).describe("Kept in the audit trail."),
    }),
    output: writtenLabels,
  },
});
