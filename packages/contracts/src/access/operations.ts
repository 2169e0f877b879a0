import { z } from "zod";
import { defineOperations } from "../operation.ts";
import { shortText } from "../values.ts";
import { scope, tenantName } from "./scope.ts";

const tokenInfo = z.object({ id: z.string(), name: z.string(), tenant: z.string(), scope });

export const accessOperations = defineOperations("registry", {
  createToken: {
    summary: "Create a token. An owner may name another tenant, which is created if it is new.",
    scope: "admin",
    http: { method: "POST", path: "/tokens", status: 201 },
    input: z.strictObject({
      scope,
      tenant: tenantName.optional(),
      name: shortText.optional().describe("Shown as the author of what the token changes."),
    }),
    output: tokenInfo.extend({ token: z.string().describe("Shown only this once.") }),
  },
  whoAmI: {
    summary: "Describe the caller's own token.",
    scope: "viewer",
    http: { method: "GET", path: "/whoami" },
    input: z.strictObject({}),
    output: tokenInfo,
  },
});
