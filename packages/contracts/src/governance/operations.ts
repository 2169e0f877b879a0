import { z } from "zod";
import { defineOperations } from "../operation.ts";
import { etagInput, etagOutput } from "../preconditions.ts";
import { position } from "../values.ts";
import { policy } from "./policy.ts";

export const policyOperations = defineOperations("registry", {
  getPolicy: {
    summary: "Read the tenant's policy.",
    scope: "viewer",
    http: { method: "GET", path: "/policy" },
    input: z.strictObject({}),
    output: policy.extend(etagOutput),
  },
  setPolicy: {
    summary: "Change the given parts of the tenant's policy. It applies to new versions.",
    scope: "admin",
    http: { method: "PATCH", path: "/policy" },
    input: z.strictObject({ ...policy.partial().shape, ...etagInput }),
    output: policy.extend({ ...etagOutput, position }),
  },
});
