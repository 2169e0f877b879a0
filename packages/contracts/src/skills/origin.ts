import { z } from "zod";
import { gitOrigin, sourceOrigin } from "../sources/revision.ts";
import { sha256Hex } from "./version.ts";

const tenantOrigin = z.object({
  kind: z.literal("tenant"),
  tenant: z.string(),
  name: z.string(),
  number: z.int(),
  semver: z.string(),
  digest: sha256Hex,
});

/** Where a version's files came from. */
export const versionOrigin = z.discriminatedUnion("kind", [tenantOrigin, gitOrigin, sourceOrigin]);
