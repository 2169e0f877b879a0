import { z } from "zod";
import { tenantName } from "../access/scope.ts";
import { defineOperations } from "../operation.ts";
import { etagInput, etagOutput } from "../preconditions.ts";
import { allowSecrets, writeOutcome } from "../skills/files.ts";
import { skillInfo } from "../skills/info.ts";
import { reference, skillName } from "../skills/reference.ts";
import { sha256Hex } from "../skills/version.ts";
import { nextCursor, pageRequest, position } from "../values.ts";
import { EVERY_TENANT } from "./events.ts";

const recipients = z
  .array(z.union([tenantName, z.literal(EVERY_TENANT)]))
  .min(1)
  .max(100);

const madeOffer = z.object({
  name: z.string(),
  to: z.array(z.string()).describe("Every tenant that the skill is offered to now."),
  ...etagOutput,
});
export type MadeOffer = z.infer<typeof madeOffer>;

const receivedOffer = z.object({
  from: z.string(),
  name: z.string(),
  ref: z.string().describe("The offering tenant's current version."),
  semver: z.string(),
  digest: sha256Hex,
  summary: z.string(),
});
export type ReceivedOffer = z.infer<typeof receivedOffer>;

export const offerOperations = defineOperations("registry", {
  getOffer: {
    summary: "Read which tenants a skill is offered to.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{name}/offers" },
    input: z.strictObject({ name: skillName }),
    output: madeOffer,
  },
  offerSkill: {
    summary: "Let other tenants copy a skill's versions. The reply does not say if they exist.",
    scope: "admin",
    http: { method: "POST", path: "/skills/{name}/offers" },
    input: z.strictObject({
      name: skillName,
      to: recipients.describe("Tenants, or `*` for all."),
      ...etagInput,
    }),
    output: madeOffer.extend({ position }),
  },
  withdrawOffer: {
    summary: "Stop offering a skill. Copies that were adopted stay.",
    scope: "admin",
    http: { method: "POST", path: "/skills/{name}/offers/withdraw" },
    input: z.strictObject({
      name: skillName,
      to: recipients.optional().describe("All of the skill's offers unless given."),
      ...etagInput,
    }),
    output: madeOffer.extend({ position }),
  },
  listOffersMade: {
    summary: "List the skills that this tenant offers, and to whom.",
    scope: "viewer",
    http: { method: "GET", path: "/offers/made" },
    input: z.strictObject(pageRequest),
    output: z.object({ offers: z.array(madeOffer), nextCursor }),
  },
  listOffers: {
    summary: "List the skills that other tenants offer to this one.",
    scope: "viewer",
    http: { method: "GET", path: "/offers" },
    input: z.strictObject(pageRequest),
    output: z.object({ offers: z.array(receivedOffer), nextCursor }),
  },
  adoptSkill: {
    summary: "Copy a version of an offered skill into this tenant, under this tenant's policy.",
    scope: "operator",
    http: { method: "POST", path: "/offers/adopt" },
    input: z.strictObject({
      from: tenantName,
      ref: reference,
      as: skillName.optional().describe("Another name for the copy."),
      allowSecrets,
      merge: z
        .boolean()
        .default(false)
        .describe("Version a skill that was edited here, or came from elsewhere. Admins only."),
    }),
    output: skillInfo.extend({ position, outcome: writeOutcome }),
  },
});
