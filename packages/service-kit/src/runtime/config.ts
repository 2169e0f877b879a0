import { Problem } from "@skillplane/contracts";
import { z } from "zod";
import { checkOidcVariables, oidcVariables } from "../oidc/settings.ts";
import { checkTlsFiles, fileContent } from "./tls-files.ts";

function url(...protocols: string[]): z.ZodString {
  const pattern = new RegExp(`^(${protocols.join("|")})://`);
  return z.string().regex(pattern, `must start with ${protocols[0]}://`);
}

const MALFORMED =
  "must be a URL with one host, and with special characters in its password percent-encoded";

/** The drivers would take a malformed URL for the name of a host, and wait for that to appear. */
function hasOneHost(text: string): boolean {
  // PostgreSQL's URL for a Unix socket has a user and no host.
  const withHost = text.replace(/@\/(?!.*@)/, "@localhost/");
  return URL.canParse(withHost) && !new URL(withHost).host.includes(",");
}

const token = z.string().regex(/^[\x21-\x7e]+$/, "must be printable ASCII with no spaces");

const environment = z.object({
  NATS_URL: url("nats", "tls").optional(),
  NATS_CREDS_FILE: fileContent.optional(),
  NATS_CA_FILE: fileContent.optional(),
  NATS_CERT_FILE: fileContent.optional(),
  NATS_KEY_FILE: fileContent.optional(),
  DATABASE_URL: url("postgres", "postgresql").refine(hasOneHost, MALFORMED).optional(),
  REDIS_URL: url("redis", "rediss").refine(hasOneHost, MALFORMED).optional(),
  REDIS_CA_FILE: fileContent.optional(),
  REDIS_CERT_FILE: fileContent.optional(),
  REDIS_KEY_FILE: fileContent.optional(),
  EVENTSTORE_URL: url("esdb", "esdb\\+discover", "kurrentdb", "kurrentdb\\+discover").optional(),
  SKILLPLANE_ADMIN_TOKEN: token.optional(),
  SKILLPLANE_DATABASE_TIMEOUT_SECONDS: z.coerce.number().positive().max(3600).optional(),
  SKILLPLANE_DRAIN_SECONDS: z.coerce.number().min(0).max(300).optional(),
  SKILLPLANE_ENCODER: z.string().optional(),
  SKILLPLANE_FAILED_SIGN_INS_PER_MINUTE: z.coerce.number().int().min(1).default(100),
  SKILLPLANE_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  SKILLPLANE_MAX_SKILLS: z.coerce.number().int().min(1).default(20_000),
  SKILLPLANE_MAX_STORAGE_MIB: z.coerce.number().int().min(1).default(1024),
  SKILLPLANE_METRICS_TOKEN: token.optional(),
  SKILLPLANE_PAYLOAD_DAYS: z.coerce.number().positive().max(36_500).default(30),
  SKILLPLANE_MODEL: z.string().optional(),
  SKILLPLANE_MODEL_KEY: token.optional(),
  SKILLPLANE_MODEL_TIMEOUT_SECONDS: z.coerce.number().positive().max(3600).default(60),
  SKILLPLANE_MODEL_TOKENS: z.coerce.number().int().min(1).optional(),
  SKILLPLANE_MODEL_URL: z.url({ protocol: /^https?$/, error: "must be an http(s) URL" }).optional(),
  SKILLPLANE_REPORT_DAYS: z.coerce.number().positive().max(36_500).default(30),
  SKILLPLANE_REQUESTS_PER_MINUTE: z.coerce.number().int().min(1).default(6_000_000),
  SKILLPLANE_SEED: z.stringbool().default(false),
  SKILLPLANE_SESSION_DAYS: z.coerce.number().positive().max(36_500).default(30),
  SKILLPLANE_TRUST_PROXY: z.string().optional(),
  ...oidcVariables.shape,
});

const consistent = environment
  .refine((config) => !config.SKILLPLANE_MODEL_URL || config.SKILLPLANE_MODEL, {
    path: ["SKILLPLANE_MODEL"],
    message: "must name a model, since SKILLPLANE_MODEL_URL is set",
  })
  .superRefine(checkOidcVariables)
  .superRefine(checkTlsFiles);

/** The server's settings, under the names of their environment variables. */
export type Config = z.infer<typeof environment>;

/** A variable that is set to nothing counts as unset. No message repeats a value. */
export function readConfig(variables: NodeJS.ProcessEnv): Config {
  const given = Object.entries(variables).filter(([, value]) => value !== "");
  const result = consistent.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`);
  throw new Problem("invalid_input", faults.join("\n"));
}
