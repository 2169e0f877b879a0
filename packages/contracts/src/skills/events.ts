import { z } from "zod";
import { bindingTarget } from "../agents/binding.ts";
import { defineEvents, type EventOf } from "../event.ts";
import { naming } from "../sources/naming.ts";
import { moreToCome } from "./files.ts";
import { versionOrigin } from "./origin.ts";
import { fileEntry, finding, sha256Hex, skillDetails, versionFields } from "./version.ts";

export const versionCause = z.enum([
  "adopt",
  "calibration",
  "create",
  "edit",
  "import",
  "register",
  "rollback",
  "seed",
  "sync",
]);
export type VersionCause = z.infer<typeof versionCause>;

const name = z.string();
const check = z.string().optional().describe("The id of the impact check that caused this.");

const versionRecord = z.object({
  number: z.int(),
  semver: z.string(),
  digest: sha256Hex,
  cause: versionCause,
  /** For a rollback, the number of the version whose files it brought back. */
  restores: z.int().optional(),
  /** For a calibration, the id of the job that proposed it. */
  job: z.string().optional(),
  origin: versionOrigin.optional(),
  naming: naming.optional(),
  fields: versionFields,
  /** The details as this version's files state them. The skill's own may have been edited. */
  statedDetails: skillDetails,
  /** The blob that holds the body of `SKILL.md`. */
  contentDigest: sha256Hex,
  files: z.array(fileEntry),
  findings: z.array(finding),
  /** An admin let it through with something new that looks like a secret. */
  secretsAllowed: z.boolean().optional(),
});
export type VersionRecord = z.infer<typeof versionRecord>;

/** The terms on which a skill that has left its source's tree is archived later. */
const archival = z.object({
  successor: name.optional().describe("Its new name, which must have a released version first."),
  evenIfUsed: z.boolean().describe("False if it also stays while an agent or a skill uses it."),
});
export type Archival = z.infer<typeof archival>;

export const skillEvents = defineEvents({
  SkillRegistered: {
    summary: "A skill was added to the catalogue, or a definition of it was registered.",
    data: z.object({ name, details: skillDetails }),
  },
  SkillVersioned: {
    summary: "A skill got a version, the first one included.",
    data: z.object({ name, ...versionRecord.shape, gated: z.boolean().optional(), moreToCome }),
  },
  SkillDetailsChanged: {
    summary: "A skill's description, tags, category or owner changed.",
    data: z.object({ name, details: skillDetails }),
  },
  SkillLabelled: {
    summary: "A label, such as `current`, moved to a version.",
    data: z.object({ name, label: z.string(), number: z.int(), check }),
  },
  SkillUnlabelled: {
    summary: "A label was removed.",
    data: z.object({ name, label: z.string() }),
  },
  SkillHeld: {
    summary: "A skill's `current` label stopped following new versions.",
    data: z.object({ name }),
  },
  SkillUnheld: {
    summary: "A skill's `current` label follows new versions again.",
    data: z.object({ name }),
  },
  SkillTeamAssigned: {
    summary: "A skill was given to a team, or with null to none.",
    data: z.object({ name, team: z.string().nullable() }),
  },
  SkillApprovalRequested: {
    summary: "A new version waits at the release gate for other people to approve it.",
    data: z.object({
      name,
      number: z.int(),
      team: z.string().nullable().describe("The skill's team at the time."),
      needed: z.int().describe("How many people must approve."),
      needsCheck: z.boolean().describe("Whether it must pass its impact check as well."),
      buildsOn: z.int().optional().describe("An unapproved version whose changes it holds too."),
      coauthorIds: z
        .array(z.string())
        .optional()
        .describe("The tokens whose unapproved triggers a rename carried into it."),
    }),
  },
  SkillVersionApproved: {
    summary: "One person approved a waiting version.",
    data: z.object({ name, number: z.int() }),
  },
  SkillVersionRejected: {
    summary: "A waiting version was rejected. Only an admin can still release it.",
    data: z.object({ name, number: z.int(), reason: z.string() }),
  },
  SkillVersionReleased: {
    summary: "A version left the release gate, by a passing check, approval or an admin's reason.",
    data: z.object({ name, number: z.int(), check, reason: z.string().optional() }),
  },
  SkillVersionPurged: {
    summary: "An admin deleted a version's files for good. Its number stays, as a tombstone.",
    data: z.object({ name, number: z.int(), reason: z.string() }),
  },
  SkillBound: {
    summary: "A skill was bound to an agent, to a workflow node, or as standalone.",
    data: z.object({ name, target: bindingTarget }),
  },
  SkillUnbound: {
    summary: "A skill's binding was undone.",
    data: z.object({ name, target: bindingTarget }),
  },
  SkillRenamed: {
    summary: "A sync put this skill in the place of another, whose scenarios it now has.",
    data: z.object({ name, from: z.object({ name, number: z.int() }) }),
  },
  SkillTriggersPulled: {
    summary: "A sync found this version's triggers in the source's tree, so it made no new one.",
    data: z.object({ name, number: z.int() }),
  },
  SkillArchivalScheduled: {
    summary: "A skill left its source's tree, and stays active until nothing needs it.",
    data: z.object({ name, ...archival.shape }),
  },
  SkillArchivalCancelled: {
    summary: "A skill that was to be archived is in its source's tree again.",
    data: z.object({ name }),
  },
  SkillArchived: {
    summary: "A skill was archived, and is no longer selected.",
    data: z.object({ name }),
  },
  SkillRestored: {
    summary: "An archived skill is active again.",
    data: z.object({ name }),
  },
});
export type SkillEvent = EventOf<typeof skillEvents>;
